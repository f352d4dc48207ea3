//! What a profile can know of a fight.

use smallvec::SmallVec;

use super::fight::{Fight, PLAYER};
use super::model::{Aim, Duty, Holder};
use super::player::Player;
use crate::deciding::Senses;
use crate::model::{Action, Agent, Group, Input};

pub(super) const ALLIES: &str = "allies";

/// A member below this percentage of its health counts as injured.
const INJURED: f32 = 75.0;

/// An input's name and how it is read, given the target or else the agent.
type Sense = (&'static str, Input, fn(&Fight<'_>, usize) -> f32);

const fn sense(name: &'static str, read: fn(&Fight<'_>, usize) -> f32) -> Sense {
    (name, Input::named(name), read)
}

pub(super) const SENSES: [Sense; 15] = [
    sense("health", |fight, _| fight.party[PLAYER].percent()),
    sense("mana", |fight, _| fight.mana),
    sense("charges", |fight, _| fight.charges as f32),
    sense("enemies", |fight, _| fight.present().count() as f32),
    sense("in_hazard", |fight, _| fight.hazard.is_some().into()),
    sense("enemy_casting", |fight, _| {
        fight.present().any(|foe| foe.casting.is_some_and(|it| it.cast.interruptible)).into()
    }),
    sense("enemy_health", |fight, _| fight.focus().map_or(0.0, |focus| fight.foes[focus].body.percent())),
    sense("spike_incoming", |fight, _| spike_incoming(fight, PLAYER)),
    sense("attackers", |fight, _| attackers(fight, PLAYER)),
    sense("loose_enemies", |fight, _| {
        fight.present().filter(|foe| fight.members[foe.victim].duty != Duty::Tank).count() as f32
    }),
    sense("injured", |fight, _| {
        fight.living().filter(|&member| fight.party[member].percent() < INJURED).count() as f32
    }),
    sense("allies", |fight, _| fight.living().count() as f32 - 1.0),
    sense("target_health", |fight, member| fight.party[member].percent()),
    sense("target_attackers", attackers),
    sense("target_spike_incoming", spike_incoming),
];

fn attackers(fight: &Fight<'_>, member: usize) -> f32 {
    fight.present().filter(|foe| foe.victim == member).count() as f32
}

/// Whether a cast that cannot be interrupted is on its way to `member`.
fn spike_incoming(fight: &Fight<'_>, member: usize) -> f32 {
    let mut casts = fight.present().filter_map(|foe| foe.casting).filter(|casting| !casting.cast.interruptible);
    let is_aimed = |aim, victim| aim == Aim::Everyone || (matches!(aim, Aim::Target | Aim::Random) && victim == member);
    casts.any(|casting| is_aimed(casting.cast.aim, casting.victim)).into()
}

pub(super) struct View<'a> {
    fight: &'a Fight<'a>,
    player: &'a Player,
    /// The living, the lowest in health first, so that a fixed order too finds the neediest.
    allies: SmallVec<[u8; 16]>,
}

impl<'a> View<'a> {
    pub(super) fn new(fight: &'a Fight<'a>, player: &'a Player) -> Self {
        Self { fight, player, allies: SmallVec::new() }
    }
}

impl Senses for View<'_> {
    fn input(&mut self, input: Input, _: &Agent, target: Option<u64>) -> Option<f32> {
        let (fight, member) = (self.fight, target.map_or(PLAYER, |target| target as usize));
        if let Some((.., read)) = SENSES.iter().find(|(_, id, _)| *id == input) {
            return Some(read(fight, member));
        }
        let aura = fight.rules.iter().position(|aura| aura.input == input)?;
        let holder = match fight.rules[aura].holder {
            Holder::Enemy => &fight.foes[fight.focus()?].body,
            Holder::Caster | Holder::Ally => &fight.party[member],
        };
        Some(holder.has(aura).into())
    }

    fn target(&mut self, _: Group, _: &Agent, index: usize) -> Option<u64> {
        if self.allies.is_empty() {
            let percent = |member: &u8| self.fight.party[usize::from(*member)].percent();
            self.allies.extend(self.fight.living().map(|member| member as u8));
            self.allies.sort_by(|one, other| percent(one).total_cmp(&percent(other)));
        }
        self.allies.get(index).map(|&member| member.into())
    }

    fn allows(&mut self, action: Action, _: &Agent, target: Option<u64>) -> bool {
        self.player.may(self.fight, action, target)
    }
}
