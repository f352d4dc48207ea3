//! A game as text: the versioned record, and plain lists of moves.

use serde::{Deserialize, Serialize};

use super::{Action, Game, GameError, Setup};
use crate::types::{Opening, Rules, VERSION, check_version, read_toml};

/// What is stored of a game. Reading one replays it, so a stored game is never trusted.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    version: u32,
    rules: Rules,
    size: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opening: Option<Opening>,
    #[serde(default, skip_serializing_if = "Setup::is_default")]
    setup: Setup,
    actions: Vec<String>,
}

impl From<Game> for Record {
    fn from(game: Game) -> Self {
        let actions = game.actions.iter().map(ToString::to_string).collect();
        let opening = Some(game.opening).filter(|&opening| opening != Opening::Standard);
        Self { version: VERSION, rules: game.rules, size: Some(game.size), opening, actions, setup: game.setup }
    }
}

impl TryFrom<Record> for Game {
    type Error = GameError;

    fn try_from(record: Record) -> Result<Self, GameError> {
        check_version(record.version)?;
        let size = record.size.unwrap_or(record.rules.default_size());
        let mut game = Self::with_setup(record.rules, size, record.setup)?.under(record.opening.unwrap_or_default())?;
        record.actions.iter().try_for_each(|action| game.play_text(action))?;
        Ok(game)
    }
}

impl Game {
    /// Reads a game file.
    ///
    /// # Errors
    /// If the text is not a game file of this version, or the game in it breaks the rules.
    pub fn from_toml(text: &str) -> Result<Self, GameError> {
        read_toml::<Record>(text)?.try_into()
    }

    /// The game file of this game.
    #[expect(clippy::missing_panics_doc, reason = "a record holds nothing that TOML cannot")]
    pub fn to_toml(&self) -> String {
        let table = toml::Table::try_from(self).expect("a record is plain data");
        // With the set-up inline, the list of actions comes last, and a file that is cut short anywhere cannot be read.
        let lines: Vec<String> = table.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
        lines.concat()
    }

    /// Plays a list of moves such as `9,9 9,10` or `K10 K9`, separated by white space or semicolons. The words `black`,
    /// `white` and `defer` are the choices of Swap and Swap2.
    ///
    /// # Errors
    /// Names the first move that is unreadable or illegal. The game is then left as it was.
    pub fn play_moves(&mut self, moves: &str) -> Result<(), GameError> {
        let before = self.actions.len();
        let played = split_moves(moves).try_for_each(|text| self.play_text(&text));
        while played.is_err() && self.actions.len() > before {
            self.undo();
        }
        played
    }

    fn play_text(&mut self, text: &str) -> Result<(), GameError> {
        if let Some(choice) = Action::from_word(text) {
            return Ok(self.play(choice)?);
        }
        let number = self.actions.len() + 1;
        let point = self.notation().parse(text).map_err(|cause| GameError::Unreadable { number, cause })?;
        Ok(self.play(point)?)
    }
}

/// The moves of a list. A comma that follows a whole point separates; any other joins an `x` to its `y`.
fn split_moves(moves: &str) -> impl Iterator<Item = String> {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let separates = |c: char| c.is_whitespace() || c == ';' || c == '\u{feff}';
    let pieces = moves.split(separates).flat_map(|word| word.split_inclusive(',')).flat_map(split_run);
    let mut pieces = pieces.filter(|piece| !piece.is_empty()).peekable();
    std::iter::from_fn(move || {
        let first = pieces.find(|&piece| piece != ",")?;
        let word = first.trim_end_matches(',');
        if is_number(word) && (word != first || pieces.next_if_eq(&",").is_some()) {
            return Some(format!("{word},{}", pieces.next().unwrap_or_default().trim_end_matches(',')));
        }
        Some(word.to_owned())
    })
}

/// The points of a run in letter form, such as `h8g6f6`. Any other word stays whole.
fn split_run(word: &str) -> impl Iterator<Item = &str> {
    let is_run = word.starts_with(|c: char| c.is_ascii_alphabetic());
    let joins = move |a: &u8, b: &u8| !(is_run && a.is_ascii_digit() && b.is_ascii_alphabetic());
    word.as_bytes().chunk_by(joins).filter_map(|bytes| str::from_utf8(bytes).ok())
}
