//! The rules of the combat model, as read from its file. A tick is half a second.

use crate::model::{Action, Input};

/// Auras, abilities, classes and encounters, from one TOML file.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) auras: Vec<Aura>,
    pub(super) classes: Vec<Class>,
    pub(super) encounters: Vec<Encounter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holder {
    Caster,
    Enemy,
    Ally,
}

/// Something that lasts on a unit. A profile senses it by an input of the same name.
#[derive(Clone, Debug)]
pub(super) struct Aura {
    pub(super) name: String,
    pub(super) input: Input,
    pub(super) holder: Holder,
    pub(super) ticks: u32,
    /// For each tick.
    pub(super) damage: f32,
    pub(super) healing: f32,
    pub(super) mana: f32,
    /// Multipliers.
    pub(super) damage_dealt: f32,
    pub(super) damage_taken: f32,
    pub(super) absorbs: f32,
    pub(super) locks: bool,
}

/// An aura is given by its place in the model's list.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches in a file")]
pub(super) struct Ability {
    pub(super) name: String,
    pub(super) id: Action,
    pub(super) cost: f32,
    pub(super) cost_per_charge: f32,
    pub(super) gain: f32,
    pub(super) cast: u32,
    pub(super) cooldown: u32,
    /// Outside the global cooldown, and able to cut a cast short.
    pub(super) quick: bool,
    pub(super) damage: f32,
    pub(super) damage_per_charge: f32,
    pub(super) healing: f32,
    pub(super) area: bool,
    pub(super) threat: f32,
    pub(super) charges: u32,
    pub(super) spends_charges: bool,
    pub(super) interrupts: bool,
    pub(super) taunts: bool,
    pub(super) moves: bool,
    pub(super) drops_threat: bool,
    pub(super) needs: Option<usize>,
    pub(super) instant_with: Option<usize>,
    pub(super) applies: Option<usize>,
    pub(super) chance: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Duty {
    Tank,
    Healer,
    Damage,
}

/// A member of the party. The profile's own takes no `damage` or `healing` from here.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) duty: Duty,
    pub(super) health: f32,
    pub(super) damage_taken: f32,
    pub(super) threat: f32,
    /// For each tick.
    pub(super) damage: f32,
    pub(super) healing: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Class {
    pub(super) name: String,
    pub(super) member: Member,
    /// Mana, rage and energy are all `mana`, from 0 to 100.
    pub(super) mana: f32,
    pub(super) regeneration: f32,
    pub(super) max_charges: u32,
    pub(super) abilities: Vec<Ability>,
}

#[derive(Clone, Debug)]
pub(super) struct Encounter {
    pub(super) name: String,
    pub(super) context: String,
    pub(super) ticks: u32,
    pub(super) party: Vec<Member>,
    /// In the order that the party attacks them.
    pub(super) enemies: Vec<Enemy>,
}

#[derive(Clone, Debug)]
pub(super) struct Enemy {
    /// It joins once every enemy of an earlier wave is dead, and `after` more ticks have passed.
    pub(super) wave: u32,
    pub(super) after: u32,
    pub(super) health: f32,
    pub(super) damage: f32,
    /// It ignores threat, and turns to someone at random this often.
    pub(super) roams: Option<u32>,
    pub(super) casts: Vec<Cast>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Target,
    Random,
    Everyone,
    /// A hazard under the profile's agent, which does its damage on every tick.
    Ground,
    /// It heals the most hurt enemy by its amount.
    Ally,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cast {
    pub(super) aim: Aim,
    pub(super) every: u32,
    pub(super) ticks: u32,
    pub(super) amount: f32,
    pub(super) interruptible: bool,
    pub(super) lasts: u32,
}
