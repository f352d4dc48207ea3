//! Moves as people type them.

use anyhow::Result;
use scrabble_robot::{Game, Move, RackTile, Tile};

/// Reads a move of the player to move. A word all in one case uses a blank for each letter that the rack lacks; mixed
/// case is exact notation, for choosing where a blank goes.
pub(super) fn read_move(text: &str, game: &Game) -> Result<Move> {
    let board = game.position().board();
    let (verb, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    if verb.eq_ignore_ascii_case("swap") {
        return Ok(Move::Exchange(board.rules().alphabet().parse_rack(rest)?));
    }
    let is_exact = rest.contains('?') || (rest.contains(char::is_uppercase) && rest.contains(char::is_lowercase));
    let play = match Move::parse(text, board)? {
        Move::Play(play) if !is_exact => play,
        other => return Ok(other),
    };
    let mut rack = game.rack(game.to_move());
    let take = |(square, typed): (_, Tile)| {
        let (natural, blank) = (Tile::natural(typed.letter()), Tile::blank(typed.letter()));
        let held = rack.without([natural.on_rack()]).map(|rest| (natural, rest));
        let tile;
        // With neither, the game's refusal names the letter.
        (tile, rack) =
            held.or_else(|_| rack.without([RackTile::Blank]).map(|rest| (blank, rest))).unwrap_or((natural, rack));
        (square, tile)
    };
    Ok(Move::Play(board.play_of(play.placements().map(take))?))
}
