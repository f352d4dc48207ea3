//! The state of one fight, and what any blow or heal does to it.

use smallvec::SmallVec;

use super::enemies::Foe;
use super::metrics::Tally;
use super::model::{Aura, Class, Duty, Encounter, Member};
use crate::model::random;

/// The agent's place in the party.
pub(super) const PLAYER: usize = 0;
pub(super) const FULL_MANA: f32 = 100.0;

/// Healing draws this much of the threat that damage does, shared among the enemies.
const HEALING_THREAT: f32 = 0.5;
/// A scripted tank draws this much threat from the enemies that it is not hitting, and taunts this often.
const TANK_SPLASH: f32 = 0.5;
const TANK_TAUNT_TICKS: u32 = 16;
/// A taunt puts the taunter this far ahead.
const TAUNT_LEAD: f32 = 1.1;

/// What a draw is for. Draws are keyed by it and by the tick, so two profiles meet the same luck.
#[derive(Clone, Copy)]
pub(super) enum Luck {
    Interval,
    Victim,
    Swing,
    Roam,
    Proc,
    Health,
}

#[derive(Clone, Copy)]
pub(super) struct Active {
    pub(super) aura: usize,
    until: u32,
    absorbs: f32,
}

pub(super) struct Body {
    pub(super) health: f32,
    pub(super) full: f32,
    pub(super) auras: SmallVec<[Active; 4]>,
}

impl Body {
    pub(super) fn new(health: f32) -> Self {
        Self { health, full: health, auras: SmallVec::new() }
    }

    pub(super) fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub(super) fn percent(&self) -> f32 {
        100.0 * self.health / self.full
    }

    pub(super) fn has(&self, aura: usize) -> bool {
        self.auras.iter().any(|active| active.aura == aura)
    }

    /// Whether it had the aura.
    pub(super) fn consume(&mut self, aura: usize) -> bool {
        let had = self.has(aura);
        self.auras.retain(|active| active.aura != aura);
        had
    }

    pub(super) fn apply(&mut self, aura: usize, rules: &[Aura], now: u32) {
        self.consume(aura);
        self.auras.push(Active { aura, until: now + rules[aura].ticks, absorbs: rules[aura].absorbs });
    }

    /// Takes a blow through its auras, and gives the health lost.
    fn suffer(&mut self, damage: f32, rules: &[Aura]) -> f32 {
        let mut damage = self.auras.iter().fold(damage, |damage, active| damage * rules[active.aura].damage_taken);
        for active in &mut self.auras {
            let absorbed = active.absorbs.min(damage);
            active.absorbs -= absorbed;
            damage -= absorbed;
        }
        self.auras.retain(|active| active.absorbs > 0.0 || rules[active.aura].absorbs <= 0.0);
        let lost = damage.min(self.health);
        self.health -= lost;
        lost
    }

    /// Gives the health gained. The dead gain none.
    pub(super) fn mend(&mut self, healing: f32) -> f32 {
        let gained = if self.is_alive() { healing.min(self.full - self.health) } else { 0.0 };
        self.health += gained;
        gained
    }

    /// Drops the auras that have run out, and adds up what the rest do in a tick: damage, healing and mana.
    fn tick(&mut self, rules: &[Aura], now: u32) -> [f32; 3] {
        self.auras.retain(|active| active.until >= now);
        let auras = self.auras.iter().map(|active| &rules[active.aura]);
        auras.fold([0.0; 3], |[damage, healing, mana], it| [damage + it.damage, healing + it.healing, mana + it.mana])
    }
}

pub(super) struct Fight<'m> {
    pub(super) rules: &'m [Aura],
    pub(super) class: &'m Class,
    seed: u64,
    pub(super) now: u32,
    pub(super) members: Vec<Member>,
    pub(super) party: Vec<Body>,
    pub(super) foes: Vec<Foe<'m>>,
    /// The wave under way, and the tick at which it began.
    pub(super) wave: (u32, u32),
    pub(super) mana: f32,
    pub(super) charges: u32,
    /// The hazard that the agent stands in: its damage in a tick, and its last tick.
    pub(super) hazard: Option<(f32, u32)>,
    pub(super) tally: Tally,
}

impl<'m> Fight<'m> {
    /// The agent takes the place of the first member with its duty, or else of the last member.
    pub(super) fn new(rules: &'m [Aura], class: &'m Class, encounter: &'m Encounter, seed: u64) -> Self {
        let mut members = encounter.party.clone();
        let place = members.iter().position(|member| member.duty == class.member.duty);
        members.remove(place.unwrap_or(members.len() - 1));
        members.insert(PLAYER, class.member);
        let mut fight = Self {
            rules,
            class,
            seed,
            now: 0,
            party: members.iter().map(|member| Body::new(member.health)).collect(),
            members,
            foes: Vec::new(),
            wave: (0, 0),
            mana: class.mana,
            charges: 0,
            hazard: None,
            tally: Tally::default(),
        };
        fight.foes =
            encounter.enemies.iter().enumerate().map(|(index, enemy)| Foe::new(enemy, index, &fight)).collect();
        fight
    }

    /// From 0 up to 1, for this tick.
    pub(super) fn luck(&self, luck: Luck, who: usize, which: usize) -> f32 {
        random::unit([self.seed, self.now.into(), luck as u64, who as u64, which as u64])
    }

    pub(super) fn is_over(&self) -> bool {
        !self.party.iter().any(Body::is_alive) || !self.foes.iter().any(|foe| foe.body.is_alive())
    }

    pub(super) fn living(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.party.len()).filter(|&member| self.party[member].is_alive())
    }

    pub(super) fn present(&self) -> impl Iterator<Item = &Foe<'m>> {
        self.foes.iter().filter(|foe| foe.is_present())
    }

    /// The enemy that the party attacks.
    pub(super) fn focus(&self) -> Option<usize> {
        self.foes.iter().position(Foe::is_present)
    }

    /// Gives the health lost.
    pub(super) fn hurt(&mut self, member: usize, damage: f32) -> f32 {
        self.party[member].suffer(damage * self.members[member].damage_taken, self.rules)
    }

    pub(super) fn strike(&mut self, member: usize, foe: usize, damage: f32, threat: f32) {
        let auras = self.party[member].auras.iter();
        let damage = auras.fold(damage, |damage, active| damage * self.rules[active.aura].damage_dealt);
        let dealt = self.foes[foe].body.suffer(damage, self.rules);
        self.foes[foe].threat[member] += dealt * threat * self.members[member].threat;
        if member == PLAYER {
            self.tally.damage += dealt;
        }
    }

    pub(super) fn heal(&mut self, healer: usize, member: usize, healing: f32) {
        let gained = self.party[member].mend(healing);
        let threat = gained * HEALING_THREAT / self.present().count().max(1) as f32;
        self.foes.iter_mut().filter(|foe| foe.is_present()).for_each(|foe| foe.threat[healer] += threat);
        if healer == PLAYER {
            self.tally.healing += healing;
            self.tally.overhealing += healing - gained;
        }
    }

    /// Takes the first enemy that is attacking someone else.
    pub(super) fn taunt(&mut self, member: usize) {
        if let Some(foe) = self.foes.iter_mut().find(|foe| foe.is_present() && foe.victim != member) {
            foe.threat[member] = foe.threat.iter().copied().fold(1.0, f32::max) * TAUNT_LEAD;
            foe.victim = member;
        }
    }

    /// Auras, the hazard and regeneration. Every aura is the agent's doing.
    pub(super) fn tick_effects(&mut self) {
        self.mana += self.class.regeneration;
        for member in 0..self.party.len() {
            let [damage, healing, mana] = self.party[member].tick(self.rules, self.now);
            if damage > 0.0 {
                self.hurt(member, damage);
            }
            if healing > 0.0 && self.party[member].is_alive() {
                self.heal(PLAYER, member, healing);
            }
            self.mana += mana;
        }
        self.mana = self.mana.min(FULL_MANA);
        for foe in 0..self.foes.len() {
            let [damage, ..] = self.foes[foe].body.tick(self.rules, self.now);
            if damage > 0.0 {
                self.strike(PLAYER, foe, damage, 1.0);
            }
        }
        self.hazard.take_if(|(_, last)| *last < self.now);
        if let Some((damage, _)) = self.hazard {
            self.tally.avoidable += self.hurt(PLAYER, damage);
        }
    }

    /// The rest of the party: each hits the focus, a healer heals whoever is lowest, and a tank holds threat.
    pub(super) fn tick_allies(&mut self) {
        for member in PLAYER + 1..self.party.len() {
            let Member { duty, damage, healing, threat, .. } = self.members[member];
            if !self.party[member].is_alive() {
                continue;
            }
            if let Some(focus) = self.focus() {
                self.strike(member, focus, damage, 1.0);
            }
            let lowest =
                |one: &usize, other: &usize| self.party[*one].percent().total_cmp(&self.party[*other].percent());
            if let Some(lowest) = (healing > 0.0).then(|| self.living().min_by(lowest)).flatten() {
                self.heal(member, lowest, healing);
            }
            if duty == Duty::Tank {
                let others = self.foes.iter_mut().filter(|foe| foe.is_present()).skip(1);
                others.for_each(|foe| foe.threat[member] += damage * threat * TANK_SPLASH);
                if self.now.is_multiple_of(TANK_TAUNT_TICKS) {
                    self.taunt(member);
                }
            }
        }
    }

    pub(super) fn finish(self, limit: u32) -> Tally {
        let sum = |part: fn(&Body) -> f32| self.foes.iter().map(|foe| part(&foe.body)).sum::<f32>();
        let deaths = self.party.len() - self.living().count();
        Tally {
            won: !self.foes.iter().any(|foe| foe.body.is_alive()),
            ticks: self.now,
            share_of_time: self.now as f32 / limit as f32,
            share_of_enemies: 1.0 - sum(|body| body.health) / sum(|body| body.full),
            share_of_party: deaths as f32 / self.party.len() as f32,
            deaths: deaths as u32,
            ..self.tally
        }
    }
}
