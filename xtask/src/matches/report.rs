//! A match's result, for people and as JSON.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use gomoku_engine::Game;
use serde_json::{Value, json};

use super::Match;
use super::standings::{Conduct, Forfeit, Standings};
use super::statistics::{Sprt, elo};

pub(super) fn fault_line(contest: &Match, forfeit: &Forfeit) -> String {
    format!("game {}: {} lost by {}", forfeit.game, contest.entrants[forfeit.entrant].name, forfeit.fault)
}

fn verdict(sprt: Sprt, standings: &Standings) -> &'static str {
    sprt.verdict(&standings.pairs).map_or("undecided", |accepted| if accepted { "accepted" } else { "rejected" })
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1_000.0
}

pub(super) fn write(
    contest: &Match,
    board: &Game,
    standings: &Standings,
    folder: &Path,
    out: &mut impl Write,
) -> io::Result<()> {
    let Standings { won, drawn, lost, black_wins, pairs, .. } = standings;
    let [first, second] = contest.entrants.each_ref().map(|entrant| &entrant.name);
    let (score, [low, high], size) = (pairs.score(), pairs.interval(), board.size());
    writeln!(out, "{first} against {second}: {} {size} x {size}, {} games", board.rules(), standings.games())?;
    writeln!(out, "  games   {won} won, {drawn} drawn, {lost} lost; black won {black_wins}")?;
    writeln!(out, "  pairs   {:?} with 0, 0.5, 1, 1.5 and 2 points", pairs.0)?;
    writeln!(out, "  score   {:.1}% (95%: {:.1} to {:.1})", 100.0 * score, 100.0 * low, 100.0 * high)?;
    writeln!(out, "  Elo     {:+.0} (95%: {:+.0} to {:+.0})", elo(score), elo(low), elo(high))?;
    if let Some(sprt) = contest.sprt {
        let (Sprt { elo0, elo1 }, ratio, bound) = (sprt, sprt.ratio(pairs), Sprt::bound());
        let verdict = verdict(sprt, standings);
        writeln!(out, "  SPRT    [{elo0}, {elo1}] Elo: LLR {ratio:.2} (-{bound:.2}, {bound:.2}), {verdict}")?;
    }
    for (entrant, conduct) in contest.entrants.iter().zip(&standings.conduct) {
        let Conduct { moves, late_moves, longest, peak_memory, .. } = conduct;
        let memory = peak_memory.map(|bytes| format!(", peak {:.1} MB", bytes as f64 / 1e6)).unwrap_or_default();
        let (name, mean) = (&entrant.name, conduct.mean());
        writeln!(out, "  {name}: {moves} moves, mean {mean:.1?}, longest {longest:.1?}, {late_moves} late{memory}")?;
    }
    writeln!(out, "  faults  {}, with a tolerance of {:?}", standings.faults.len(), contest.terms.tolerance)?;
    for forfeit in &standings.faults {
        writeln!(out, "    {}", fault_line(contest, forfeit))?;
    }
    writeln!(out, "  saved   {}", folder.display())
}

/// An infinite Elo is null.
pub(super) fn json(contest: &Match, standings: &Standings, folder: &Path) -> Value {
    let pairs = &standings.pairs;
    let engines = contest.entrants.iter().zip(&standings.conduct).map(|(entrant, conduct)| {
        json!({
            "name": entrant.name,
            "moves": conduct.moves,
            "late_moves": conduct.late_moves,
            "mean_ms": milliseconds(conduct.mean()),
            "longest_ms": milliseconds(conduct.longest),
            "peak_memory": conduct.peak_memory,
        })
    });
    let faults = standings.faults.iter().map(|Forfeit { game, entrant, fault }| {
        let (kind, detail) = fault.parts();
        json!({ "game": game, "engine": contest.entrants[*entrant].name, "kind": kind, "detail": detail })
    });
    json!({
        "games": standings.games(),
        "won": standings.won,
        "drawn": standings.drawn,
        "lost": standings.lost,
        "black_wins": standings.black_wins,
        "pairs": pairs.0,
        "score": pairs.score(),
        "score_interval": pairs.interval(),
        "elo": elo(pairs.score()),
        "elo_interval": pairs.interval().map(elo),
        "sprt": contest.sprt.map(|sprt| json!({ "llr": sprt.ratio(pairs), "verdict": verdict(sprt, standings) })),
        "engines": engines.collect::<Vec<_>>(),
        "faults": faults.collect::<Vec<_>>(),
        "tolerance_ms": milliseconds(contest.terms.tolerance),
        "saved": folder.display().to_string(),
    })
}
