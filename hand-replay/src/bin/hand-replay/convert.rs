//! `hand-replay convert`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use hand_replay::{Anonymiser, ConvertError, Converted, Entry, Format, Loss, Source, convert};

use crate::Status;
use crate::input::{Inputs, Refusal};
use crate::output::{Output, counted};
use crate::saving::Draft;

/// Write hands in another format, and say what that format cannot hold
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  hand-replay convert HandHistory/ --anonymise --output shared.phhs")]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The format to write [default: by the output's name: .phh, .phhs, .txt or .ohh]
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Option<Target>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Rename the players, renumber the hands, and leave out sites, tables, times and comments
    #[arg(long, alias = "anonymize")]
    anonymise: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Target {
    #[value(alias = "phhs")]
    Phh,
    #[value(alias = "stars")]
    Pokerstars,
    Ohh,
}

enum Hand {
    Done(Converted),
    /// New names are given in file order, so the rest waits for that.
    Waiting(Box<(Source, Entry)>),
}

struct Writer {
    format: Format,
    /// Whether the output is a `.phh`, which holds one hand and no header.
    is_single: bool,
    file: Option<Draft>,
    written: u64,
    losses: BTreeMap<Loss, u64>,
}

pub(crate) fn run(args: &Args, out: &mut Output) -> anyhow::Result<Status> {
    ensure!(!out.json, "convert writes hands, not --json rows: for JSON, use --to ohh");
    let output = args.output.as_deref().filter(|&path| path != "-");
    let format = match args.to {
        Some(Target::Phh) => Format::Phh,
        Some(Target::Pokerstars) => Format::PokerStars,
        Some(Target::Ohh) => Format::Ohh,
        None => output.and_then(Format::of_name).context("name a format: --to phh, --to pokerstars or --to ohh")?,
    };
    let histories = args.inputs.histories()?;
    let mut writer = Writer {
        format,
        is_single: format == Format::Phh
            && output.and_then(|path| path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("phh")),
        file: output.map(|path| Draft::new(path, &histories)).transpose()?,
        written: 0,
        losses: BTreeMap::new(),
    };
    let work = |source: &Source, entry: Entry| match &entry.hand {
        Ok(hand) if args.anonymise && hand_replay::check(hand).is_ok() => {
            Ok(Hand::Waiting((source.clone(), entry).into()))
        }
        _ => converted(source, &entry, format).map(Hand::Done),
    };
    let (mut anonymiser, mut failed_late) = (Anonymiser::default(), 0);
    let mut census = args.inputs.each_hand(&histories, out, work, |hand, out| {
        let hand = hand.and_then(|hand| match hand {
            Hand::Done(hand) => Ok(hand),
            Hand::Waiting(waiting) => {
                let (source, mut entry) = *waiting;
                entry.hand.iter_mut().for_each(|hand| anonymiser.apply(hand, &entry.key));
                converted(&source, &entry, format).inspect_err(|_| failed_late += 1)
            }
        });
        match hand {
            Ok(hand) => writer.write(&hand, out),
            Err(refusal) => Ok(out.warn(refusal.text)?),
        }
    })?;
    (census.read, census.failed) = (census.read - failed_late, census.failed + failed_late);
    if let Some(file) = writer.file.filter(|_| writer.written > 0) {
        file.save()?;
    }
    for (loss, hands) in writer.losses {
        out.warn(format_args!("in {}, {loss}", counted(hands, "hand")))?;
    }
    out.warn(format_args!("{census}; {} written as {format}", writer.written))?;
    Ok(census.status())
}

fn converted(source: &Source, entry: &Entry, format: Format) -> Result<Converted, Refusal> {
    match entry.hand.as_ref().map(|hand| convert(hand, format)) {
        Ok(Ok(hand)) => Ok(hand),
        Err(_) | Ok(Err(ConvertError::Refused(_))) => Err(Refusal::of(source, entry)),
        Ok(Err(cause)) => Err(Refusal::because(source, entry, cause)),
    }
}

impl Writer {
    fn write(&mut self, hand: &Converted, out: &mut Output) -> anyhow::Result<()> {
        self.written += 1;
        ensure!(!self.is_single || self.written == 1, "a .phh file holds one hand: name the output .phhs");
        hand.losses.iter().for_each(|&loss| *self.losses.entry(loss).or_default() += 1);
        let text = match self.format {
            Format::Phh if self.is_single => hand.text.clone(),
            Format::Phh => format!("[{}]\n{}\n", self.written, hand.text),
            Format::PokerStars => format!("{}\n\n\n", hand.text),
            _ => format!("{}\n", hand.text),
        };
        match &mut self.file {
            Some(file) => file.write(&text),
            None => Ok(out.data(&text)?),
        }
    }
}
