//! The search's switches and numbers, which are data.

use serde::{Deserialize, Serialize};

use crate::types::{FormatError, VERSION, check_range, read_toml};

/// How the engine searches. A settings file names only what it changes from the defaults.
///
/// ```
/// use gomoku_engine::Settings;
///
/// let mut settings = Settings::default();
/// settings.techniques.null_move = false;
/// assert_eq!(Settings::from_toml("[techniques]\nnull_move = false")?, settings);
/// # Ok::<(), gomoku_engine::FormatError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u32,
    /// With no limit given, no iteration past depth 12 starts once this many nodes are spent. Depths 11 and 12 may
    /// start until three times as many are, and any iteration past depth 10 is dropped at five times as many.
    pub effort_nodes: u64,
    /// The most nodes spent, in one decision, on proving a win or a loss that the search has seen.
    pub proof_nodes: u64,
    /// Which techniques are on.
    pub techniques: Techniques,
    /// How many moves a node tries.
    pub widths: Widths,
    /// The margins of the techniques that compare the evaluation with the window.
    pub margins: Margins,
}

/// The switches. All are on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each technique is switched on its own")]
pub struct Techniques {
    /// The `book` stage.
    pub book: bool,
    /// The `vcf` stage.
    pub vcf: bool,
    /// Cutoffs and first moves from the transposition table.
    pub table: bool,
    /// Null windows for the moves after the first.
    pub principal_variation: bool,
    /// Start each iteration with a narrow window around the last score.
    pub aspiration: bool,
    /// Cut off where even a pass reaches beta.
    pub null_move: bool,
    /// Search late moves less deeply at first.
    pub late_move_reduction: bool,
    /// Skip late quiet moves near the leaves.
    pub late_move_pruning: bool,
    /// Skip quiet moves near the leaves when the evaluation is far below alpha.
    pub futility: bool,
    /// Cut off near the leaves when the evaluation is far above beta.
    pub reverse_futility: bool,
    /// Go straight to quiescence near the leaves when the evaluation is far below alpha.
    pub razoring: bool,
    /// Find a first move by a shallower search where the table has none.
    pub internal_deepening: bool,
    /// The forced reply to a four costs no depth.
    pub four_extension: bool,
    /// Look for a win by continuous fours at the leaves.
    pub vcf_quiescence: bool,
    /// Answer an open three before evaluating a leaf.
    pub three_quiescence: bool,
    /// Favour the move that last refuted the opponent's move.
    pub countermove: bool,
    /// Favour the moves that last cut off at the same ply.
    pub killers: bool,
    /// Favour the moves that have often cut off.
    pub history: bool,
    /// Try no more moves than [`Widths`] allows.
    pub widths: bool,
}

/// Moves tried at a node, by remaining depth: up to 1, up to 3, up to 5, and more.
/// Forced defences are never cut, and a node goes on while every move so far loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Widths {
    /// Where neither side has a capture or a combination on offer.
    pub quiet: [u16; 4],
    /// Elsewhere.
    pub tactical: [u16; 4],
    /// At the root, whatever the depth.
    pub root: u16,
}

/// Margins in the evaluation's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Margins {
    /// Half the width of the first aspiration window.
    pub aspiration: u32,
    /// For each ply of remaining depth.
    pub futility: u32,
    /// For each ply of remaining depth.
    pub reverse_futility: u32,
    /// For each ply of remaining depth.
    pub razoring: u32,
}

impl Margins {
    const MAX: u32 = 1_000_000;

    /// A margin as a score, scaled by a small depth.
    #[inline]
    pub(crate) fn scaled(margin: u32, depth: i32) -> i32 {
        margin.min(Self::MAX) as i32 * depth
    }
}

impl Settings {
    /// Reads a settings file.
    ///
    /// # Errors
    /// If a key is unknown, a value is out of range, or the file is of another version.
    pub fn from_toml(text: &str) -> Result<Self, FormatError> {
        let settings: Self = read_toml(text)?;
        let Margins { aspiration, futility, reverse_futility, razoring } = settings.margins;
        check_range("margins", &[aspiration, futility, reverse_futility, razoring], &(0..=Margins::MAX))?;
        let Widths { quiet, tactical, root } = settings.widths;
        check_range("widths", &[&quiet[..], &tactical, &[root]].concat(), &(1..=u16::MAX))?;
        Ok(settings)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            effort_nodes: 100_000,
            proof_nodes: 150_000,
            techniques: Techniques::default(),
            widths: Widths::default(),
            margins: Margins::default(),
        }
    }
}

impl Default for Techniques {
    fn default() -> Self {
        Self {
            book: true,
            vcf: true,
            table: true,
            principal_variation: true,
            aspiration: true,
            null_move: true,
            late_move_reduction: true,
            late_move_pruning: true,
            futility: true,
            reverse_futility: true,
            razoring: true,
            internal_deepening: true,
            four_extension: true,
            vcf_quiescence: true,
            three_quiescence: true,
            countermove: true,
            killers: true,
            history: true,
            widths: true,
        }
    }
}

impl Default for Widths {
    fn default() -> Self {
        Self { quiet: [3, 5, 7, 9], tactical: [5, 7, 9, 12], root: 24 }
    }
}

impl Default for Margins {
    fn default() -> Self {
        Self { aspiration: 3_000, futility: 4_000, reverse_futility: 6_000, razoring: 20_000 }
    }
}
