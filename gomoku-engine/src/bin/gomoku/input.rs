//! Reading the game and the files that a command is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;
use gomoku_engine::{Game, Opening, Rules};

const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub(crate) struct GameArgs {
    /// A game file, or a plain list of moves; `-` for standard input
    file: Option<PathBuf>,
    /// ninuki, pente, freestyle, standard or renju [default: ninuki]
    #[arg(long)]
    rules: Option<Rules>,
    /// Points along a side of the board, 5 to 22 [default: 19 with captures, else 15]
    #[arg(long, value_name = "N")]
    size: Option<u8>,
    /// The opening rule: standard, pro, swap or swap2 [default: standard]
    #[arg(long, value_name = "RULE")]
    opening: Option<Opening>,
    /// Moves as x,y or in letter form, black first; they follow the file's, if there is one
    #[arg(long, value_name = "LIST")]
    moves: Option<String>,
}

impl GameArgs {
    pub(crate) fn game(&self) -> Result<Game> {
        let mut game = match &self.file {
            Some(path) => read_file(path, |text| self.parse(text))?,
            None => self.empty_board()?,
        };
        game.play_moves(self.moves.as_deref().unwrap_or_default())?;
        Ok(game)
    }

    fn empty_board(&self) -> Result<Game> {
        let rules = self.rules.unwrap_or_default();
        Ok(Game::with_opening(rules, self.size.unwrap_or(rules.default_size()), self.opening.unwrap_or_default())?)
    }

    fn parse(&self, text: &str) -> Result<Game> {
        let lines: Vec<&str> = text.lines().filter_map(|line| line.split('#').next()).collect();
        let uncommented = lines.join("\n");
        if !uncommented.contains('=') {
            let mut game = self.empty_board()?;
            game.play_moves(&uncommented)?;
            ensure!(!game.actions().is_empty(), "it holds no game");
            return Ok(game);
        }
        let game = Game::from_toml(text)?;
        let (rules, size) = (game.rules(), game.size());
        ensure!(self.rules.is_none_or(|asked| asked == rules), "its rules are {rules}, which --rules contradicts");
        ensure!(self.size.is_none_or(|asked| asked == size), "its size is {size}, which --size contradicts");
        let opening = game.opening();
        ensure!(
            self.opening.is_none_or(|asked| asked == opening),
            "its opening is {opening}, which --opening contradicts"
        );
        Ok(game)
    }
}

/// Hands a file's text to `parse`, and names the file in any error.
pub(crate) fn read_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    if path == "-" {
        return read_text(io::stdin().lock()).and_then(|text| parse(&text)).context("standard input");
    }
    let text = File::open(path).map_err(Into::into).and_then(read_text);
    text.and_then(|text| parse(&text)).with_context(|| path.display().to_string())
}

fn read_text(source: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "it is longer than the limit of {MAX_FILE_BYTES} bytes");
    // A byte-order mark overrides UTF-8. All that has meaning is ASCII, so a comment in another encoding does no harm.
    let (text, ..) = UTF_8.decode(&bytes);
    ensure!(!text.contains('\0'), "it is not text: save it as UTF-8, or as UTF-16 with a byte-order mark");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
