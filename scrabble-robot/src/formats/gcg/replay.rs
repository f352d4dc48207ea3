//! Working out a record's scores from the board.

use super::{Gcg, GcgAction, GcgError, GcgEvent};
use crate::game::Player;
use crate::rules::{Board, NotationError, Rules};

/// A record, played through.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replayed {
    /// The board at the end.
    pub board: Board,
    /// The scores, in the order of the record's players. Challenge bonuses and time penalties are taken on trust.
    pub scores: [i32; 2],
    /// Whether the racks were settled.
    pub is_finished: bool,
    /// Where the record's own numbers are wrong.
    pub discrepancies: Vec<Discrepancy>,
}

/// A number in a record that does not follow from the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {what} is recorded as {recorded}, but comes to {computed}")]
#[non_exhaustive]
pub struct Discrepancy {
    /// The event's line.
    pub line: usize,
    /// The play or the tiles, or `the total`.
    pub what: String,
    /// What the record says.
    pub recorded: i32,
    /// What it should say.
    pub computed: i32,
}

/// The play that a withdrawal would take back.
struct LastPlay {
    before: Board,
    player: Player,
    computed: i32,
    recorded: i32,
}

struct Replay<'a> {
    record: &'a Gcg,
    result: Replayed,
    totals: [i32; 2],
    last_play: Option<LastPlay>,
}

impl Gcg {
    /// Plays the record through. Words are not looked up, since the game may have had another list.
    ///
    /// # Errors
    /// If a play does not fit the board, a tile is not of the rules' alphabet, or a withdrawal has no play to take back.
    pub fn replay(&self, rules: &Rules) -> Result<Replayed, GcgError> {
        let result =
            Replayed { board: Board::new(rules), scores: [0; 2], is_finished: false, discrepancies: Vec::new() };
        let mut replay = Replay { record: self, result, totals: [0; 2], last_play: None };
        self.events.iter().try_for_each(|event| replay.follow(event))?;
        Ok(replay.result)
    }
}

impl Replay<'_> {
    fn follow(&mut self, event: &GcgEvent) -> Result<(), GcgError> {
        let (line, seat) = (event.line, event.player.index());
        let (computed, recorded) = if event.action == GcgAction::Withdrawal {
            let nothing = || GcgError::Malformed { line, problem: "the player has no play to take back".to_owned() };
            let last = self.last_play.take().filter(|last| last.player == event.player).ok_or_else(nothing)?;
            self.result.board = last.before;
            // Old files give a withdrawal's score as 0, so only its total is checked.
            (-last.computed, last.recorded.saturating_neg())
        } else {
            let (what, computed) = self.score(event).map_err(|cause| GcgError::Unplayable { line, cause })?;
            self.compare(line, what, event.score, computed);
            (computed, event.score)
        };
        self.result.scores[seat] = self.result.scores[seat].saturating_add(computed);
        // Each total is held against the one before, so that one slip is reported once.
        self.compare(line, "the total", event.total, self.totals[seat].saturating_add(recorded));
        self.totals[seat] = event.total;
        Ok(())
    }

    fn score<'e>(&mut self, event: &'e GcgEvent) -> Result<(&'e str, i32), NotationError> {
        let rules = self.result.board.rules().clone();
        let value = |tiles| rules.alphabet().parse_rack(tiles).map(|rack| rules.tiles().rack_points(rack));
        self.result.is_finished |= matches!(event.action, GcgAction::RackGain(_) | GcgAction::RackLoss(_));
        Ok(match &event.action {
            GcgAction::Play(text) => {
                let before = self.result.board.clone();
                let computed = self.result.board.place(before.parse_play(text)?)?;
                self.last_play = Some(LastPlay { before, player: event.player, computed, recorded: event.score });
                (text, computed)
            }
            GcgAction::RackGain(tiles) => {
                // The tiles count twice, unless their holder is charged for them too.
                let mut last_events = self.record.events.iter().rev().take(4);
                let is_charged = last_events.any(|other| matches!(other.action, GcgAction::RackLoss(_)));
                (tiles, value(tiles)? * if is_charged { 1 } else { 2 })
            }
            GcgAction::RackLoss(tiles) => (tiles, -value(tiles)?),
            GcgAction::ChallengeBonus | GcgAction::TimePenalty => ("", event.score),
            GcgAction::Exchange(_) | GcgAction::Pass | GcgAction::Withdrawal => ("a turn without a play", 0),
        })
    }

    fn compare(&mut self, line: usize, what: &str, recorded: i32, computed: i32) {
        if recorded != computed {
            self.result.discrepancies.push(Discrepancy { line, what: what.to_owned(), recorded, computed });
        }
    }
}
