//! `hand-replay stats`.

mod filters;
mod profiles;
mod table;

use std::path::PathBuf;

use anyhow::ensure;
use hand_replay::{AllInOdds, Entry, Graph, HandFacts, SeenHands, Source, Statistics, StatsRow, check};
use holdem_bots::PlayerId;

use self::filters::Filters;
use self::profiles::Profiles;
use crate::Status;
use crate::input::{Inputs, Refusal};
use crate::names::Lookout;
use crate::output::{Output, counted};
use crate::saving::Draft;

/// Count each player's results and statistics, in all and by position
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  hand-replay stats HandHistory/ --player Hero --from 2024-01-01 --svg winnings.svg")]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Leave out the rows by position
    #[arg(long)]
    totals: bool,
    /// Leave out the players with fewer hands than this
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    min_hands: u64,
    /// Draw the winnings of each --player, or else of the hero, into this file
    #[arg(long, value_name = "FILE", alias = "graph")]
    svg: Option<PathBuf>,
    /// Add the counted hands to the opponent profiles in this store, which is made if it is not there
    #[arg(long, value_name = "FILE")]
    profiles: Option<PathBuf>,
    /// The store's namespace, which keeps one site's players apart from another's
    #[arg(long, value_name = "NAME", default_value = "default", requires = "profiles")]
    namespace: String,
    #[command(flatten)]
    filters: Filters,
}

enum Hand {
    Counts(Box<HandFacts>),
    Unfinished,
    FilteredOut,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let (filter, odds, histories) = (args.filters.filter()?, AllInOdds::default(), args.inputs.histories()?);
    let svg = args.svg.as_deref().map(|path| Draft::new(path, &histories)).transpose()?;
    let mut profiles = args.profiles.as_deref().map(|path| Profiles::open(path, &args.namespace)).transpose()?;
    let work = |source: &Source, entry: Entry| {
        let refuse = || Refusal::of(source, &entry);
        let hand = entry.hand.as_ref().map_err(|_| refuse())?;
        let players = hand.setup.players.iter().filter(|_| !filter.players.is_empty());
        let names: Vec<PlayerId> = players.map(|player| player.id.clone()).collect();
        if !filter.admits(hand) {
            return check(hand).map(|_| (Hand::FilteredOut, names)).map_err(|_| refuse());
        }
        let facts = HandFacts::new(hand, &entry.key, &filter, &odds).map_err(|_| refuse())?;
        Ok((facts.map_or(Hand::Unfinished, |facts| Hand::Counts(facts.into())), names))
    };
    let (mut statistics, mut seen) = (Statistics::default(), SeenHands::default());
    let (mut graph, mut lookout) = (Graph::new(filter.players.clone()), Lookout::new(filter.players.clone()));
    let (mut counted_hands, mut unfinished, mut filtered) = (0, 0, 0);
    let census = args.inputs.each_hand(&histories, out, work, |hand, out| {
        let (hand, names) = match hand {
            Ok(hand) => hand,
            Err(refusal) => return Ok(out.warn(refusal.text)?),
        };
        lookout.see(&names);
        match hand {
            Hand::Counts(facts) if seen.insert(facts.fingerprint()) => {
                counted_hands += 1;
                statistics.add(&facts);
                profiles.iter_mut().try_for_each(|profiles| profiles.add(&facts))?;
                if svg.is_some() {
                    graph.add(&facts);
                }
            }
            Hand::Counts(_) => {}
            Hand::Unfinished => unfinished += 1,
            Hand::FilteredOut => filtered += 1,
        }
        Ok(())
    })?;
    lookout.finish()?;
    if let Some(profiles) = profiles {
        out.warn(profiles.finish()?)?;
    }
    if let Some(mut file) = svg {
        ensure!(counted_hands > 0, "--svg: no hand is left to draw ({census}, {filtered} filtered out)");
        ensure!(!graph.is_empty(), "--svg: these hands have no hero, so name a --player to draw");
        file.write(&graph.to_string())?;
        file.save()?;
    }

    print(args, &statistics, out)?;
    let duplicates = counted(seen.duplicates(), "duplicate");
    let summary = format!(
        "{census}\nOf those read: {counted_hands} counted, {duplicates} dropped, {filtered} filtered out, {unfinished} unfinished"
    );
    if args.csv || out.json {
        summary.lines().try_for_each(|line| out.warn(line))?;
    } else {
        out.line(summary)?;
    }
    Ok(census.status())
}

fn print(args: &Args, statistics: &Statistics, out: &mut Output) -> anyhow::Result<()> {
    let rows = || {
        let mut is_listed = true;
        statistics.rows().filter(move |row| {
            if row.position.is_none() {
                is_listed = row.hands >= args.min_hands;
            }
            is_listed && (row.position.is_none() || !args.totals)
        })
    };
    if out.json {
        rows().try_for_each(|row| Ok(out.json_line(&serde_json::to_string(&row)?)?))
    } else if args.csv {
        out.line(StatsRow::csv_header())?;
        Ok(rows().try_for_each(|row| out.line(row.to_csv()))?)
    } else {
        Ok(table::print(rows, out)?)
    }
}
