//! Hands whose last cards were dealt more than once.

use super::ReplayError;
use crate::cards::{Board, CardSet};
use crate::table::{Street, Table};

/// Whether each of `reruns` could have been dealt at `table`, whose own board is the first.
pub(super) fn validate(table: &Table, reruns: &[Board]) -> Result<(), ReplayError> {
    let hand = table.public();
    let first = hand.board();
    let held = (0..hand.players().len()).filter_map(|seat| table.hole_cards(seat));
    let mut seen = first.set() | held.flat_map(crate::table::HoleCards::known).collect::<CardSet>();
    let bet_on = hand.actions().last().map_or(0, |action| action.street.board_len());
    for &board in reruns {
        let refuse = |cause| Err(ReplayError::Rerun { board, cause });
        if board.to_come() > 0 || first.to_come() > 0 || hand.showdown().is_empty() {
            return refuse("needs a showdown, and five cards on every board");
        }
        let shared = board.cards().iter().zip(first.cards()).take_while(|(this, that)| this == that).count();
        if shared < bet_on {
            return refuse("changes cards that were bet on");
        }
        let is_at_street = Street::ALL[..3].iter().any(|street| street.board_len() == shared);
        if !is_at_street || !board.cards()[shared..].iter().all(|&card| seen.insert(card)) {
            return refuse("holds a card that is dealt twice");
        }
    }
    Ok(())
}
