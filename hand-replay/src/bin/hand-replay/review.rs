//! `hand-replay review`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, bail};
use hand_replay::{Agreement, CheckRow, Choice, Entry, Review, Tally, choices};
use holdem_bots::{
    ActionKind, Answer, Board, Bot, BotConfig, Chips, Combo, HandRecord, PlayedAction, PlayerId, Position, Registry,
    SeatView, Street,
};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::output::{Output, counted, number};
use crate::{Status, input};

/// How many names are kept, to suggest one for a `--player` that is in no hand.
const MOST_NAMES: usize = 10_000;

/// Ask a bot what it would play at each recorded decision, and count how often the two agree
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  hand-replay review session.phhs --bot cash_nl_g48_live --player Hero --summary")]
pub(crate) struct Args {
    /// PHH or PHHS files; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A shipped bot's name, or the path of a config
    #[arg(long)]
    bot: PathBuf,
    /// Only this player's decisions [default: those of everyone whose cards are known]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The seed of the bot's random choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print only the agreement by street
    #[arg(long)]
    summary: bool,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let config = BotConfig::load(&args.bot, &Registry::new()).context("--bot")?;
    let mut run = Run {
        args,
        bot: Bot::new(&config, args.seed),
        agreement: Agreement::default(),
        hands: 0,
        refused: 0,
        unknown_cards: 0,
        names: BTreeSet::new(),
    };
    let status = input::each_hand(&args.files, out, |file, entry, out| run.visit(file, entry, out))?;
    run.finish(out)?;
    Ok(if run.refused > 0 { status.max(Status::Refused) } else { status })
}

struct Run<'a> {
    args: &'a Args,
    bot: Bot,
    agreement: Agreement,
    /// The legal hands that seat the player asked for.
    hands: u64,
    refused: u64,
    unknown_cards: u64,
    /// Who sat in the other legal hands.
    names: BTreeSet<PlayerId>,
}

impl Run<'_> {
    fn visit(&mut self, file: &str, entry: &Entry, out: &mut Output) -> anyhow::Result<()> {
        let Some((hand, choices)) = entry.hand.as_ref().ok().and_then(|hand| Some((hand, choices(hand).ok()?))) else {
            return self.refuse(&CheckRow::new(file, entry), out);
        };
        let args = self.args;
        let is_wanted = |player: &PlayerId| args.player.as_ref().is_none_or(|name| name == player.as_str());
        let players = hand.setup.players.iter().map(|player| &player.id);
        if !players.clone().any(is_wanted) {
            self.names.extend(players.take(MOST_NAMES - self.names.len()).cloned());
            return Ok(());
        }
        self.hands += 1;
        let mut heading = Some(format!("{file}:{}: hand {}", entry.line, entry.key));
        for choice in choices.iter().filter(|choice| is_wanted(choice.player())) {
            let Some((view, review)) = choice.view().zip(choice.review(&mut self.bot, args.seed)) else {
                self.unknown_cards += 1;
                continue;
            };
            self.agreement.add(&review);
            let reviewed = Reviewed { hand, choice, view: &view, review: &review };
            match (args.summary, out.json) {
                (true, _) => {}
                (false, true) => out.json_line(&serde_json::to_string(&reviewed.row(file, &entry.key))?)?,
                (false, false) => {
                    heading.take().map_or(Ok(()), |heading| out.line(heading))?;
                    out.line(reviewed.text())?;
                }
            }
        }
        Ok(())
    }

    fn refuse(&mut self, row: &CheckRow<'_>, out: &mut Output) -> anyhow::Result<()> {
        self.refused += 1;
        if out.json && !self.args.summary {
            let mut json = String::new();
            row.write_json(&mut json);
            out.json_line(&json)?;
        }
        Ok(out.warn(row)?)
    }

    fn finish(&self, out: &mut Output) -> anyhow::Result<()> {
        if self.hands == 0 {
            let nearest = |name: &str| self.names.iter().min_by_key(|seen| strsim::levenshtein(name, seen.as_str()));
            if let Some((name, nearest)) = self.args.player.as_deref().and_then(|name| Some((name, nearest(name)?))) {
                bail!("--player: nobody called `{name}` is in these hands; the nearest is `{nearest}`");
            }
            return Ok(());
        }
        if !out.json {
            let gap = if self.args.summary { "" } else { "\n" };
            let whom = self.args.player.as_deref().unwrap_or("the players");
            let hands = counted(self.hands, "hand");
            out.line(format_args!("{gap}{} against {whom}, in {hands}\n{}", self.bot.name(), self.agreement))?;
        } else if self.args.summary {
            for (street, tally) in self.agreement.rows() {
                out.json_line(&serde_json::to_string(&SummaryRow::new(street, tally))?)?;
            }
        }
        if self.unknown_cards > 0 {
            let count = counted(self.unknown_cards, "decision");
            out.warn(format_args!("{count} left out: the player's cards are not known"))?;
        }
        Ok(())
    }
}

/// One decision, ready to print.
struct Reviewed<'a> {
    hand: &'a HandRecord,
    choice: &'a Choice,
    view: &'a SeatView<'a>,
    review: &'a Review,
}

impl<'a> Reviewed<'a> {
    fn text(&self) -> String {
        let Self { hand, choice, view, review } = *self;
        let board = if view.board().is_empty() { String::new() } else { format!(" {}", view.board()) };
        format!(
            "{:>4}  {}{board}, pot {:.places$}: {} ({}) with {}\n      played {}; {} {}\n      {}",
            choice.action_index(),
            view.street(),
            hand.amount(view.pot()),
            choice.player(),
            view.position(),
            view.hole(),
            choice.describe(choice.played()),
            if review.agrees() { "the bot agrees:" } else { "THE BOT DIFFERS:" },
            choice.describe(&review.suggested),
            review.decision.reasons(),
            places = usize::from(hand.decimals),
        )
    }

    fn row(&self, file: &'a str, key: &'a str) -> Row<'a> {
        let Self { hand, choice, view, review } = *self;
        let amount = |chips: Chips| number(hand.amount(chips));
        let total = |action: &PlayedAction| action.kind.is_aggressive().then(|| amount(action.total));
        Row {
            file,
            hand: key,
            action_index: choice.action_index(),
            player: choice.player(),
            position: view.position(),
            street: view.street(),
            hole: view.hole(),
            board: view.board(),
            pot: amount(view.pot()),
            to_call: amount(view.to_call()),
            played: choice.played().kind,
            played_to: total(choice.played()),
            bot: review.suggested.kind,
            bot_to: total(&review.suggested),
            agrees: review.agrees(),
            strategy: review.decision.strategy,
            why: review.decision.reasons().to_string(),
            numbers: Numbers(&review.decision.answer),
        }
    }
}

#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    hand: &'a str,
    action_index: usize,
    player: &'a PlayerId,
    position: Position,
    street: Street,
    hole: Combo,
    board: Board,
    pot: Box<RawValue>,
    to_call: Box<RawValue>,
    played: ActionKind,
    played_to: Option<Box<RawValue>>,
    bot: ActionKind,
    bot_to: Option<Box<RawValue>>,
    agrees: bool,
    strategy: Option<&'static str>,
    why: String,
    numbers: Numbers<'a>,
}

struct Numbers<'a>(&'a Answer);

impl Serialize for Numbers<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.numbers().iter().copied())
    }
}

#[derive(Serialize)]
struct SummaryRow {
    street: String,
    decisions: u64,
    agreed: u64,
    agreement: Option<f64>,
    bolder: u64,
    tamer: u64,
}

impl SummaryRow {
    fn new(street: String, tally: Tally) -> Self {
        let Tally { agreed, bolder, tamer, .. } = tally;
        Self { street, decisions: tally.decisions(), agreed, agreement: tally.agreement(), bolder, tamer }
    }
}
