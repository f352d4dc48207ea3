//! `hand-replay show`.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use hand_replay::{Entry, Frame, HandReader, Walkthrough};
use holdem_bots::{Board, Street};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::Status;
use crate::output::{Output, number};

/// Step through one hand
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  hand-replay show session.phhs --hand 12")]
pub(crate) struct Args {
    /// A file in PHH, PokerStars or Open Hand History format; `-` is standard input
    file: PathBuf,
    /// Which hand, as `check` names it [default: the first]
    #[arg(long, value_name = "KEY")]
    hand: Option<String>,
}

#[derive(Serialize)]
struct Row<'a> {
    hand: &'a str,
    action_index: Option<usize>,
    street: Street,
    board: Board,
    text: &'a str,
    pot: Box<RawValue>,
    stacks: Vec<Option<Box<RawValue>>>,
}

impl<'a> Row<'a> {
    fn new(hand: &'a str, frame: &'a Frame) -> Self {
        let &Frame { action_index, street, board, ref text, pot, .. } = frame;
        let stacks = frame.stacks.iter().map(|stack| stack.map(number)).collect();
        Self { hand, action_index, street, board, text, pot: number(pot), stacks }
    }
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    let name = args.file.display();
    let (entry, has_more) = find(args).with_context(|| format!("cannot read {name}"))?;
    let entry = entry.ok_or_else(|| anyhow!("{name} has no hand `{}`", args.hand.as_deref().unwrap_or_default()))?;
    let error = match &entry.hand {
        Err(error) => Some(error.clone()),
        Ok(hand) => {
            let story = Walkthrough::new(hand);
            if out.json {
                for frame in story.frames() {
                    out.json_line(&serde_json::to_string(&Row::new(&entry.key, frame))?)?;
                }
            } else {
                out.line(format_args!("Hand {} of {name}\n{}", entry.key, story.to_string().trim_end()))?;
            }
            story.error().cloned()
        }
    };
    if has_more {
        out.warn(format_args!("{name} has more hands: choose one with --hand KEY"))?;
    }
    let Some(error) = error else { return Ok(Status::Fine) };
    out.warn(format_args!("hand {} of {name} is refused: {error}", entry.key))?;
    Ok(Status::Refused)
}

/// The hand that was asked for, and whether the user, having named none, should hear that there are others.
fn find(args: &Args) -> anyhow::Result<(Option<Entry>, bool)> {
    anyhow::ensure!(!args.file.is_dir(), "it is a folder: `check` tells which file holds each hand");
    let source: Box<dyn Read> =
        if args.file == *"-" { Box::new(io::stdin()) } else { Box::new(File::open(&args.file)?) };
    let mut hands = HandReader::new(source);
    let is_wanted = |entry: &Entry| args.hand.as_ref().is_none_or(|key| *key == entry.key);
    let entry = hands.find(|entry| entry.as_ref().map_or(true, is_wanted)).transpose()?;
    Ok((entry, args.hand.is_none() && hands.next().is_some()))
}
