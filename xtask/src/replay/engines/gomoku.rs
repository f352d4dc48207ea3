//! Gomoku cases: positions, or a whole game in which every move is chosen again.

use anyhow::{Context, Result};
use gomoku_engine::{Choice, Engine, Game, Limits, Options, Rules, Setup};
use serde::Deserialize;

use crate::replay::decision::timed;
use crate::replay::{Case, Decision};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    #[serde(default)]
    rules: Rules,
    size: Option<u8>,
    /// The budget of each decision.
    nodes: u64,
    /// The moves of a game.
    #[serde(default)]
    game: String,
    #[serde(default)]
    position: Vec<Position>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Position {
    name: String,
    #[serde(default)]
    setup: Setup,
    #[serde(default)]
    moves: String,
    /// The stage that must decide.
    stage: Option<String>,
    #[serde(default)]
    acceptable: Vec<String>,
}

pub(super) fn replay(case: &Case) -> Result<Vec<Decision>> {
    let record: Record = case.parse()?;
    let mut decisions = Vec::new();
    let mut game = record.start(Setup::default(), "")?;
    for (number, &action) in (1..).zip(record.start(Setup::default(), &record.game)?.actions()) {
        decisions.push(record.decide(&format!("move {number}, {}", game.to_move()), &game)?.0);
        game.play(action)?;
    }
    for position in &record.position {
        decisions.push(record.solve(position).context(position.name.clone())?);
    }
    Ok(decisions)
}

impl Record {
    fn start(&self, setup: Setup, moves: &str) -> Result<Game> {
        let mut game = Game::with_setup(self.rules, self.size.unwrap_or(self.rules.default_size()), setup)?;
        game.play_moves(moves)?;
        Ok(game)
    }

    fn solve(&self, position: &Position) -> Result<Decision> {
        let (mut decision, choice) =
            self.decide(&position.name, &self.start(position.setup.clone(), &position.moves)?)?;
        if let Some(stage) = position.stage.as_ref().filter(|&stage| *stage != choice.stage.to_string()) {
            decision.objection = Some(format!("the case accepts only the stage {stage}"));
        }
        Ok(decision.accepting(&position.acceptable))
    }

    /// A new engine makes each decision, so that none depends on the one before.
    fn decide(&self, at: &str, game: &Game) -> Result<(Decision, Choice)> {
        let mut engine = Engine::new(Options::default().table_bytes(1 << 20));
        let (choice, elapsed) = timed(|| engine.choose(game, &Limits::default().nodes(self.nodes)));
        let choice = choice?;
        let outlook = match choice.moves_to_end() {
            Some(moves) if choice.score > 0 => format!("win in {moves}"),
            Some(moves) => format!("loss in {moves}"),
            None => format!("score {:+}", choice.score / 100 * 100),
        };
        let proven = if choice.proven { ", proven" } else { "" };
        let reason = format!("{}: depth {}, {outlook}{proven}", choice.stage, choice.depth);
        Ok((Decision::new(at, choice.action, reason, elapsed), choice))
    }
}
