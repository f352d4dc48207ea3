//! What the enemies do.

use super::fight::{Body, Fight, Luck, PLAYER};
use super::model::{Aim, Cast, Enemy};

/// Blows, and the times between casts, vary by up to this share either way; an enemy's health by the second.
const SPREAD: f32 = 0.4;
const HEALTH_SPREAD: f32 = 0.1;
/// An enemy turns on whoever has this much of its victim's threat.
const OVERTAKE: f32 = 1.1;

pub(super) struct Foe<'m> {
    rules: &'m Enemy,
    pub(super) body: Body,
    joined: bool,
    /// By member of the party.
    pub(super) threat: Vec<f32>,
    pub(super) victim: usize,
    /// The tick at which each of its casts is next due.
    due: Vec<u32>,
    pub(super) casting: Option<Casting>,
}

#[derive(Clone, Copy)]
pub(super) struct Casting {
    pub(super) cast: Cast,
    pub(super) victim: usize,
    ends: u32,
}

fn varied(amount: f32, spread: f32, luck: f32) -> f32 {
    amount * (1.0 + spread * (2.0 * luck - 1.0))
}

impl<'m> Foe<'m> {
    pub(super) fn new(rules: &'m Enemy, index: usize, fight: &Fight<'_>) -> Self {
        let body = Body::new(varied(rules.health, HEALTH_SPREAD, fight.luck(Luck::Health, index, 0)));
        let (threat, due) = (vec![0.0; fight.party.len()], vec![0; rules.casts.len()]);
        Self { rules, body, joined: false, threat, victim: PLAYER, due, casting: None }
    }

    pub(super) fn is_present(&self) -> bool {
        self.joined && self.body.is_alive()
    }
}

impl Fight<'_> {
    pub(super) fn tick_enemies(&mut self) {
        let waiting = self.foes.iter().filter(|foe| foe.body.is_alive());
        if let Some(wave) = waiting.map(|foe| foe.rules.wave).min().filter(|&wave| wave != self.wave.0) {
            self.wave = (wave, self.now);
        }
        for foe in 0..self.foes.len() {
            let Foe { rules, joined, .. } = self.foes[foe];
            if !joined && rules.wave == self.wave.0 && self.now >= self.wave.1 + rules.after {
                self.join(foe);
            }
            if self.foes[foe].is_present() {
                self.pick_victim(foe);
                self.attack(foe);
            }
        }
    }

    fn anyone(&self, luck: f32) -> usize {
        self.living().nth((luck * self.living().count() as f32) as usize).unwrap_or(PLAYER)
    }

    fn join(&mut self, foe: usize) {
        self.foes[foe].joined = true;
        self.foes[foe].victim = self.anyone(self.luck(Luck::Roam, foe, 0));
        for (index, cast) in self.foes[foe].rules.casts.iter().enumerate() {
            let wait = cast.every as f32 * self.luck(Luck::Interval, foe, index);
            self.foes[foe].due[index] = self.now + wait as u32;
        }
    }

    fn pick_victim(&mut self, foe: usize) {
        let Foe { rules, victim, ref threat, .. } = self.foes[foe];
        let has_lost_victim = !self.party[victim].is_alive();
        self.foes[foe].victim = match rules.roams {
            Some(every) if has_lost_victim || self.now.is_multiple_of(every) => {
                self.anyone(self.luck(Luck::Roam, foe, 0))
            }
            Some(_) => victim,
            None => {
                let top = self.living().max_by(|&one, &other| threat[one].total_cmp(&threat[other]));
                top.filter(|&top| has_lost_victim || threat[top] > threat[victim] * OVERTAKE).unwrap_or(victim)
            }
        };
    }

    /// It goes on with a cast, starts one that is due, or swings.
    fn attack(&mut self, foe: usize) {
        let Foe { rules, victim, casting, .. } = self.foes[foe];
        if casting.is_none() {
            let Some(index) = self.foes[foe].due.iter().position(|&due| due <= self.now) else {
                self.hurt(victim, varied(rules.damage, SPREAD, self.luck(Luck::Swing, foe, 0)));
                return;
            };
            let cast = rules.casts[index];
            let wait = varied(cast.every as f32, SPREAD, self.luck(Luck::Interval, foe, index));
            let victim =
                if cast.aim == Aim::Random { self.anyone(self.luck(Luck::Victim, foe, index)) } else { victim };
            self.foes[foe].due[index] = self.now + wait as u32;
            self.foes[foe].casting = Some(Casting { cast, victim, ends: self.now + cast.ticks });
        }
        if let Some(casting) = self.foes[foe].casting.take_if(|casting| casting.ends <= self.now) {
            self.land(casting);
        }
    }

    fn land(&mut self, Casting { cast, victim, .. }: Casting) {
        match cast.aim {
            Aim::Target | Aim::Random => {
                self.hurt(victim, cast.amount);
            }
            Aim::Everyone => {
                for member in 0..self.party.len() {
                    self.hurt(member, cast.amount);
                }
            }
            Aim::Ground => self.hazard = Some((cast.amount, self.now + cast.lasts)),
            Aim::Ally => {
                let bodies = self.foes.iter_mut().filter(|foe| foe.is_present()).map(|foe| &mut foe.body);
                if let Some(lowest) = bodies.min_by(|one, other| one.percent().total_cmp(&other.percent())) {
                    lowest.mend(cast.amount);
                }
            }
        }
    }
}
