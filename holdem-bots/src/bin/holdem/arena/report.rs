//! An arena's results, for people and for programs.

use std::io::{self, Write};

use anyhow::Result;
use holdem_bots::{ArenaFormat, ArenaResults, FirstFault, Shard, Standing};
use serde::Serialize;

use crate::output::{write_columns, write_json_line};

#[derive(Serialize)]
struct Row<'a> {
    bot: &'a str,
    name: &'a str,
    hands: u64,
    bb_per_100: f64,
    ci95: Option<f64>,
    as_dealt_bb_per_100: f64,
    as_dealt_ci95: Option<f64>,
    vpip: Option<f64>,
    pfr: Option<f64>,
    af: Option<f64>,
    faults: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    first_fault: Option<&'a FirstFault>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    against: Vec<Against<'a>>,
    #[serde(flatten)]
    tournaments: Option<Tournaments<'a>>,
}

#[derive(Serialize)]
struct Against<'a> {
    bot: &'a str,
    name: &'a str,
    bb_per_100: f64,
    ci95: Option<f64>,
}

#[derive(Serialize)]
struct Tournaments<'a> {
    roi_percent: f64,
    roi_ci95: Option<f64>,
    places: &'a [u64],
}

impl<'a> Row<'a> {
    fn new(own: &'a Standing, all: &'a [Standing]) -> Self {
        let against = own.against.iter().map(|pairing| Against {
            bot: &all[pairing.opponent].label,
            name: &all[pairing.opponent].name,
            bb_per_100: pairing.bb_per_100.mean,
            ci95: pairing.bb_per_100.ci95,
        });
        Self {
            bot: &own.label,
            name: &own.name,
            hands: own.hands,
            bb_per_100: own.bb_per_100.mean,
            ci95: own.bb_per_100.ci95,
            as_dealt_bb_per_100: own.as_dealt.mean,
            as_dealt_ci95: own.as_dealt.ci95,
            vpip: own.vpip,
            pfr: own.pfr,
            af: own.af,
            faults: own.faults,
            first_fault: own.first_fault.as_ref(),
            against: against.collect(),
            tournaments: own.finishes.as_ref().map(|finishes| Tournaments {
                roi_percent: finishes.roi_percent.mean,
                roi_ci95: finishes.roi_percent.ci95,
                places: &finishes.places,
            }),
        }
    }
}

pub(crate) fn print(out: &mut dyn Write, results: &ArenaResults, json: bool) -> Result<()> {
    let standings = results.standings();
    if json {
        standings.iter().try_for_each(|own| write_json_line(out, &Row::new(own, &standings)))?;
    } else {
        write_text(out, results, &standings)?;
    }
    Ok(out.flush()?)
}

fn write_text(out: &mut dyn Write, results: &ArenaResults, standings: &[Standing]) -> io::Result<()> {
    let settings = results.settings();
    let is_tournament = matches!(settings.format, ArenaFormat::SitAndGo(_));
    let headings: &[&str] = if is_tournament { &["return %", "places", "bb/100"] } else { &["bb/100"] };
    let headings = ["bot"].iter().chain(headings).chain(&["VPIP", "PFR", "AF"]).map(|&text| text.to_owned());
    write_columns(out, &std::iter::once(headings.collect()).chain(standings.iter().map(cells)).collect::<Vec<_>>())?;
    if standings.len() > 2 && !standings[0].against.is_empty() {
        writeln!(out)?;
        write_columns(out, &cross_table(standings, settings.format == ArenaFormat::Gauntlet))?;
    }

    let (hands, seats, blocks, seed) = (results.hands(), results.seats(), results.block_count(), settings.seed);
    let all_ins = if settings.all_in_equity { "at their equity" } else { "as dealt" };
    let intervals = if blocks > 1 {
        format!("± is the 95% interval over {blocks} blocks")
    } else {
        "too few blocks for an interval".to_owned()
    };
    writeln!(out, "\n{hands} hands at {seats} seats, seed {seed}, all-ins {all_ins}; {intervals}")?;
    if results.shard() != Shard::WHOLE {
        writeln!(out, "This is shard {} alone: `holdem merge` joins the saved shards.", results.shard())?;
    }
    for Standing { name, faults, first_fault, .. } in standings {
        if let Some(FirstFault { hand, message, .. }) = first_fault {
            writeln!(
                out,
                "{name} had {faults} faults, each taken as a check or fold. First, in hand {hand}: {message}"
            )?;
        }
    }
    Ok(())
}

fn cells(standing: &Standing) -> Vec<String> {
    let percent = |share: Option<f64>| share.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share));
    let mut cells = vec![standing.name.clone()];
    if let Some(finishes) = &standing.finishes {
        let places: Vec<String> = finishes.places.iter().map(u64::to_string).collect();
        cells.extend([finishes.roi_percent.to_string(), places.join("/")]);
    }
    let af = standing.af.map_or("-".to_owned(), |af| format!("{af:.2}"));
    cells.extend([standing.bb_per_100.to_string(), percent(standing.vpip), percent(standing.pfr), af]);
    cells
}

fn cross_table(standings: &[Standing], is_gauntlet: bool) -> Vec<Vec<String>> {
    if is_gauntlet {
        let row = |pairing: &holdem_bots::Pairing| {
            vec![standings[pairing.opponent].name.clone(), pairing.bb_per_100.to_string()]
        };
        let heading = vec![format!("{} against", standings[0].name), "bb/100".to_owned()];
        return std::iter::once(heading).chain(standings[0].against.iter().map(row)).collect();
    }
    let heading = std::iter::once("bb/100 against".to_owned()).chain((1..=standings.len()).map(|bot| bot.to_string()));
    let row = |(place, own): (usize, &Standing)| {
        let cell = |opponent| own.against.iter().find(|pairing| pairing.opponent == opponent);
        let cells =
            (0..standings.len()).map(|opponent| cell(opponent).map_or("-".to_owned(), |it| it.bb_per_100.to_string()));
        std::iter::once(format!("{} {}", place + 1, own.name)).chain(cells).collect()
    };
    std::iter::once(heading.collect()).chain(standings.iter().enumerate().map(row)).collect()
}
