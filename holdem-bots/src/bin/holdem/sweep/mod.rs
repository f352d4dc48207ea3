//! `holdem sweep`.

mod report;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use holdem_bots::{BotConfig, Registry, Shard, Sweep, SweepPlan};

use crate::output::{Output, check_apart, is_standard, report_stream};
use crate::saved::{self, Saved};
use crate::work::{Progress, Threads};

const EXAMPLE: &str = r#"Example:
  holdem sweep sizes.toml

with this in sizes.toml:
  bot = "cash_nl_g48_live"
  opponents = ["tight_passive"]
  hands = 20000

  [keys]
  sizing_base = [0.5, 0.75, 1.0]
  raise_base_bb = { from = 2, to = 4, steps = 3 }"#;

/// About the most work that is lost when a sweep is killed.
const SAVE_EVERY: Duration = Duration::from_secs(2);
/// A byte more than a plan may have.
const PLAN_READ_LIMIT: u64 = (1 << 20) + 1;

/// Search for better values of a bot's keys; run it again to resume
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLE)]
pub(crate) struct Args {
    /// The plan, in TOML; - reads it from standard input
    plan: PathBuf,
    /// Where to write the winner's config [default: PLAN.winner.toml]
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    out: Option<PathBuf>,
    /// Where to keep the scores so far [default: PLAN.state.json, or PLAN.I-of-N.json]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Start again, and replace any saved scores
    #[arg(long)]
    fresh: bool,
    /// Race only part I of N of the candidates, for `holdem merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    threads: Threads,
}

pub(crate) fn run(args: &Args, json: bool) -> Result<()> {
    let registry = Registry::new();
    let plan = if is_standard(&args.plan) {
        let mut bytes = Vec::new();
        io::stdin().take(PLAN_READ_LIMIT).read_to_end(&mut bytes).context("cannot read standard input")?;
        SweepPlan::from_bytes(&bytes, |bot| BotConfig::load(bot, &registry))?
    } else {
        SweepPlan::from_file(&args.plan, &registry)?
    };
    let beside_plan =
        |ending: &str| if is_standard(&args.plan) { Path::new("sweep") } else { &args.plan }.with_extension(ending);
    let ending =
        args.shard.map_or("state.json".to_owned(), |shard| format!("{}-of-{}.json", shard.number(), shard.count()));
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let files = Files {
        state: Some(args.save.clone().unwrap_or_else(|| beside_plan(&ending))),
        winner: (shard == Shard::WHOLE).then(|| args.out.clone().unwrap_or_else(|| beside_plan("winner.toml"))),
    };
    check_apart(&[&args.plan], &files.paths())?;
    let sweep = Sweep::new(plan).shard(shard).threads(args.threads.count());
    files.play(if args.fresh { sweep } else { files.resume(sweep, "add --fresh to start again")? }, json)
}

/// Where a sweep keeps its scores, and writes its winner.
pub(crate) struct Files {
    pub(crate) state: Option<PathBuf>,
    pub(crate) winner: Option<PathBuf>,
}

impl Files {
    pub(crate) fn paths(&self) -> Vec<&Path> {
        self.state.iter().chain(&self.winner).map(PathBuf::as_path).collect()
    }

    /// Takes up the saved scores, if there are any.
    pub(crate) fn resume(&self, sweep: Sweep, advice: &str) -> Result<Sweep> {
        let Some(path) = self.state.as_deref().filter(|path| path.is_file()) else { return Ok(sweep) };
        let resumed = Saved::read(path).and_then(|saved| match saved {
            Saved::Sweep(state) => sweep.resume(state, &Registry::new()).with_context(|| path.display().to_string()),
            Saved::Arena(_) => bail!("{}: it holds an arena's results", path.display()),
        });
        resumed.with_context(|| format!("cannot resume ({advice})"))
    }

    /// Plays a sweep to its end, and reports it.
    pub(crate) fn play(&self, mut sweep: Sweep, json: bool) -> Result<()> {
        let winner_file = Output::open_if(self.winner.as_deref())?;
        let last_state = Output::open_if(self.state.as_deref())?;
        // A stream cannot take back what it was sent, so it gets the last state only.
        let checkpoint = self.state.as_deref().filter(|path| !is_standard(path) && (path.is_file() || !path.exists()));
        let (progress, mut saved_at) = (Progress::new(), Instant::now());
        let report = sweep.run_with(|sweep| {
            progress.show(sweep.progress());
            if let Some(path) = checkpoint.filter(|_| saved_at.elapsed() > SAVE_EVERY) {
                Output::open(path)?.finish(&saved::sweep_file(sweep.state())?)?;
                saved_at = Instant::now();
            }
            anyhow::Ok(())
        })?;
        drop(progress);
        if let Some(file) = last_state {
            file.finish(&saved::sweep_file(sweep.state())?)?;
        }
        if let Some((file, winner)) = winner_file.zip(report.confirmation.as_ref()) {
            file.finish(format!("# {}\n{}", report::verdict(winner), winner.config).as_bytes())?;
        }
        report::print(&mut report_stream(&self.paths()), sweep.plan(), &report, self.winner.as_deref(), json)
    }
}
