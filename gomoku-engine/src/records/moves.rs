//! Plain lists of moves.

use super::{Record, RecordReader, stones};
use crate::game::{Game, GameError, Setup};
use crate::types::{FormatError, Rules};

/// The text without its `#` comments.
pub(super) fn uncommented(text: &str) -> String {
    text.lines().filter_map(|line| line.split('#').next()).collect::<Vec<_>>().join("\n")
}

pub(super) fn read(text: &str, reader: RecordReader) -> Result<Record, GameError> {
    let mut game = reader.start(reader.rules_or(None, Rules::default())?, None, None, Setup::default())?;
    let list = uncommented(text);
    // Published games number their moves: `1. h8 2. g6`.
    let moves: Vec<&str> = list.split_whitespace().map(without_number).collect();
    game.play_moves(&moves.join(" "))?;
    if game.actions().is_empty() {
        return Err(FormatError::new("it holds no game").into());
    }
    Ok(game.into())
}

fn without_number(word: &str) -> &str {
    let is_number = |digits: &str| digits.parse::<u16>().is_ok();
    match word.split_once('.') {
        Some((number, rest)) if is_number(number) && !rest.starts_with(|c: char| c.is_ascii_digit()) => rest,
        _ => word,
    }
}

pub(super) fn write(game: &Game) -> String {
    stones(game).map(|(_, point)| game.notation().label(point)).chain(["\n".to_owned()]).collect()
}
