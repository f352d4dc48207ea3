//! The member of the party that a profile plays.

use super::fight::{FULL_MANA, Fight, Luck, PLAYER};
use super::model::{Ability, Holder};
use crate::deciding::{Decision, Mind};
use crate::model::Action;

/// The global cooldown: how long after starting an ability only quick ones can be used.
const GLOBAL_TICKS: u32 = 3;

pub(super) struct Player {
    pub(super) mind: Mind,
    /// Each of the profile's actions with its ability's place in the class.
    abilities: Vec<(Action, usize)>,
    /// By ability.
    ready_at: Vec<u32>,
    free_at: u32,
    casting: Option<Spell>,
    last: Option<usize>,
}

#[derive(Clone, Copy)]
struct Spell {
    ability: usize,
    ally: usize,
    ends: u32,
}

impl Player {
    pub(super) fn new(mind: Mind, abilities: Vec<(Action, usize)>, class_abilities: usize) -> Self {
        Self { mind, abilities, ready_at: vec![0; class_abilities], free_at: 0, casting: None, last: None }
    }

    fn ability_of(&self, action: Action) -> Option<usize> {
        self.abilities.iter().find(|(id, _)| *id == action).map(|&(_, ability)| ability)
    }

    /// The rules are the same for every profile: a cast goes on unless a quick ability cuts it short.
    pub(super) fn may(&self, fight: &Fight<'_>, action: Action, target: Option<u64>) -> bool {
        let Some(index) = self.ability_of(action) else { return false };
        if let Some(spell) = self.casting.filter(|spell| spell.ability == index) {
            return self.mind.memory.running() == Some(action) && target.is_none_or(|ally| ally == spell.ally as u64);
        }
        let ability = &fight.class.abilities[index];
        (ability.quick || (self.casting.is_none() && self.free_at <= fight.now))
            && self.ready_at[index] <= fight.now
            && fight.cost(ability) <= fight.mana
            && ability.needs.is_none_or(|aura| fight.party[PLAYER].has(aura))
            && (ability.damage + ability.damage_per_charge <= 0.0 || fight.focus().is_some())
    }

    pub(super) fn start(&mut self, fight: &mut Fight<'_>, decision: &Decision) {
        let Some(index) = self.ability_of(decision.action).filter(|_| !decision.continues) else { return };
        let ability = &fight.class.abilities[index];
        self.mind.memory.start(decision, fight.now.into());
        fight.tally.switches += u32::from(self.last.replace(index).is_some_and(|last| last != index));
        if !ability.quick {
            self.free_at = fight.now + GLOBAL_TICKS;
        }
        let is_instant = ability.instant_with.is_some_and(|aura| fight.party[PLAYER].consume(aura));
        let ends = fight.now + if is_instant { 0 } else { ability.cast };
        self.casting = Some(Spell { ability: index, ally: decision.target.map_or(PLAYER, |ally| ally as usize), ends });
        self.finish_cast(fight);
    }

    /// Cost and cooldown come when a cast ends, so one that is cut short loses only time.
    pub(super) fn finish_cast(&mut self, fight: &mut Fight<'_>) {
        let Some(spell) = self.casting.take_if(|spell| spell.ends <= fight.now) else { return };
        if fight.party[spell.ally].is_alive() {
            self.ready_at[spell.ability] = fight.now + fight.class.abilities[spell.ability].cooldown;
            fight.resolve(spell.ability, spell.ally);
            self.mind.memory.finish();
        } else {
            self.mind.memory.fail(fight.now.into());
        }
    }
}

impl Fight<'_> {
    pub(super) fn is_player_locked(&self) -> bool {
        self.party[PLAYER].auras.iter().any(|active| self.rules[active.aura].locks)
    }

    fn cost(&self, ability: &Ability) -> f32 {
        ability.cost + ability.cost_per_charge * self.charges as f32
    }

    fn resolve(&mut self, index: usize, ally: usize) {
        let ability = &self.class.abilities[index];
        let cost = self.cost(ability);
        self.tally.mana += cost;
        self.mana = (self.mana - cost + ability.gain).min(FULL_MANA);
        if let Some(aura) = ability.needs {
            self.party[PLAYER].consume(aura);
        }
        let focus = self.focus();
        let damage = ability.damage + ability.damage_per_charge * self.charges as f32;
        for foe in 0..self.foes.len() {
            if damage > 0.0 && self.foes[foe].is_present() && (ability.area || focus == Some(foe)) {
                self.strike(PLAYER, foe, damage, ability.threat);
            }
        }
        for member in 0..self.party.len() {
            if ability.healing > 0.0 && self.party[member].is_alive() && (ability.area || member == ally) {
                self.heal(PLAYER, member, ability.healing);
            }
        }
        let kept = if ability.spends_charges { 0 } else { self.charges };
        self.charges = (kept + ability.charges).min(self.class.max_charges);
        if let Some(aura) = ability.applies.filter(|_| self.luck(Luck::Proc, index, 0) < ability.chance) {
            let holder = match self.rules[aura].holder {
                Holder::Caster => Some(&mut self.party[PLAYER]),
                Holder::Ally => Some(&mut self.party[ally]),
                Holder::Enemy => focus.map(|focus| &mut self.foes[focus].body),
            };
            if let Some(holder) = holder {
                holder.apply(aura, self.rules, self.now);
            }
        }
        self.resolve_tricks(ability);
    }

    fn resolve_tricks(&mut self, ability: &Ability) {
        if ability.interrupts {
            let mut present = self.foes.iter_mut().filter(|foe| foe.is_present());
            let stopped = present.any(|foe| foe.casting.take_if(|casting| casting.cast.interruptible).is_some());
            self.tally.interrupts += u32::from(stopped);
        }
        if ability.taunts {
            self.taunt(PLAYER);
        }
        if ability.moves {
            self.hazard = None;
        }
        if ability.drops_threat {
            self.foes.iter_mut().for_each(|foe| foe.threat[PLAYER] = 0.0);
        }
    }
}
