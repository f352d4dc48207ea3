//! The `mmo` preset: the ids of [`Matrix::mmo`], and context detection for it.
//!
//! An action's six values come in the order of the categories here: [`SURVIVAL`], [`GROUP_PROTECTION`], [`DAMAGE`],
//! [`RESOURCE`], [`POSITIONING`], [`STRATEGIC`].

mod detect;

pub use detect::{Difficulty, Facts, MapKind};

use crate::matrix::Matrix;
use crate::model::names::Names;
use crate::model::{Category, Context, Role};

/// An action's value in each of the six categories.
pub type Values = [f32; 6];

/// Staying alive.
pub const SURVIVAL: Category = Category::at(0);
/// Keeping allies alive: healing, threat and interrupts.
pub const GROUP_PROTECTION: Category = Category::at(1);
/// Hurting the enemy.
pub const DAMAGE: Category = Category::at(2);
/// Spending mana, rage and the like well.
pub const RESOURCE: Category = Category::at(3);
/// Standing in the right place.
pub const POSITIONING: Category = Category::at(4);
/// Timing, and the plan of the fight.
pub const STRATEGIC: Category = Category::at(5);

/// Takes the hits.
pub const TANK: Role = Role::at(0);
/// Heals.
pub const HEALER: Role = Role::at(1);
/// Deals damage up close.
pub const MELEE_DPS: Role = Role::at(2);
/// Deals damage from afar.
pub const RANGED_DPS: Role = Role::at(3);

/// Alone in the open world.
pub const SOLO: Context = Context::at(0);
/// In a group in the open world.
pub const GROUP: Context = Context::at(1);
/// In a dungeon, between bosses.
pub const DUNGEON_TRASH: Context = Context::at(2);
/// In a dungeon, fighting a boss.
pub const DUNGEON_BOSS: Context = Context::at(3);
/// In a raid below heroic difficulty.
pub const RAID_NORMAL: Context = Context::at(4);
/// In a raid at heroic difficulty or above.
pub const RAID_HEROIC: Context = Context::at(5);
/// In an arena.
pub const PVP_ARENA: Context = Context::at(6);
/// In a battleground.
pub const PVP_BG: Context = Context::at(7);

const CATEGORIES: [(&str, f32); 6] = [
    ("Survival", 200.0),
    ("GroupProtection", 180.0),
    ("Damage", 150.0),
    ("Resource", 100.0),
    ("Positioning", 120.0),
    ("Strategic", 80.0),
];

const ROLES: [(&str, Values); 4] = [
    ("Tank", [1.5, 1.2, 0.8, 0.9, 1.2, 1.0]),
    ("Healer", [1.3, 2.0, 0.3, 1.5, 1.1, 1.0]),
    ("MeleeDPS", [1.0, 0.8, 1.5, 1.0, 1.1, 1.0]),
    ("RangedDPS", [1.0, 0.8, 1.5, 1.0, 1.1, 1.0]),
];

const CONTEXTS: [(&str, Values); 8] = [
    ("Solo", [1.3, 0.5, 1.2, 0.9, 1.0, 0.8]),
    ("Group", [1.1, 1.3, 1.2, 1.0, 1.1, 1.0]),
    ("DungeonTrash", [1.0, 1.2, 1.3, 1.0, 1.1, 0.9]),
    ("DungeonBoss", [1.1, 1.5, 1.2, 1.1, 1.4, 1.3]),
    ("RaidNormal", [1.0, 1.8, 1.0, 1.2, 1.5, 1.5]),
    ("RaidHeroic", [1.2, 2.0, 1.1, 1.4, 1.8, 1.8]),
    ("PvPArena", [1.4, 1.6, 1.3, 0.8, 1.3, 1.2]),
    ("PvPBG", [1.1, 1.3, 1.2, 0.9, 1.2, 1.4]),
];

/// A name as a breakdown's text shows it: the preset's names get their spaces, and others stay as written.
pub(crate) fn display_name(name: &str) -> &str {
    match name {
        "GroupProtection" => "Group Protection",
        "MeleeDPS" => "Melee DPS",
        "RangedDPS" => "Ranged DPS",
        "DungeonTrash" => "Dungeon Trash",
        "DungeonBoss" => "Dungeon Boss",
        "RaidNormal" => "Raid Normal",
        "RaidHeroic" => "Raid Heroic",
        "PvPArena" => "PvP Arena",
        "PvPBG" => "PvP BG",
        other => other,
    }
}

impl Matrix {
    /// The preset for MMO combat: 6 categories, 4 roles and 8 contexts, whose ids are in [`mmo`](crate::mmo).
    pub fn mmo() -> Self {
        let mut matrix = Self::neutral(
            Names::trusted("category", &CATEGORIES.map(|(name, _)| name)),
            Names::trusted("role", &ROLES.map(|(name, _)| name)),
            Names::trusted("context", &CONTEXTS.map(|(name, _)| name)),
        );
        let roles = matrix.by_role.iter_mut().zip(ROLES);
        for (row, (_, multipliers)) in roles.chain(matrix.by_context.iter_mut().zip(CONTEXTS)) {
            row[..multipliers.len()].copy_from_slice(&multipliers);
        }
        for (column, (_, weight)) in CATEGORIES.into_iter().enumerate() {
            matrix.base[column] = weight;
            matrix.multiply_out(column);
        }
        matrix
    }
}
