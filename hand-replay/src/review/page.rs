//! The review as one HTML page, which steps through its hands on a drawn table.

use holdem_bots::{Amount, Event, HandRecord, HoleCards};
use serde::Serialize;

use super::{Disagreements, Review, ReviewHand, Verdict};
use crate::markup::escaped;
use crate::show::{Frame, Walkthrough};

const PAGE: &str = include_str!("../../web/review.html");
const STYLE: &str = include_str!("../../web/review.css");
const SCRIPT: &str = include_str!("../../web/review.js");

// These mirror the types at the top of the script.

#[derive(Serialize)]
struct Data<'a> {
    hands: Vec<Hand<'a>>,
    /// For each disagreement, the places of its hand and of its decision there.
    spots: Vec<(usize, usize)>,
}

#[derive(Serialize)]
struct Hand<'a> {
    title: String,
    about: String,
    seats: Vec<Seat<'a>>,
    steps: Vec<Step>,
    decisions: Vec<Decision<'a>>,
}

#[derive(Serialize)]
struct Seat<'a> {
    name: &'a str,
    position: String,
    cards: HoleCards,
}

#[derive(Serialize)]
struct Step {
    text: String,
    board: String,
    pot: String,
    stacks: Vec<String>,
    bets: Vec<String>,
    folded: Vec<bool>,
    shown: Vec<Option<HoleCards>>,
}

#[derive(Serialize)]
struct Decision<'a> {
    /// The step after which the player is to act.
    step: usize,
    seat: usize,
    street: String,
    pot: String,
    played: String,
    answers: Vec<Answer<'a>>,
    differs: bool,
    equity: Option<f64>,
    odds: f64,
}

#[derive(Serialize)]
struct Answer<'a> {
    bot: &'a str,
    action: String,
    why: String,
}

/// A page that needs no other file and no network. `bots` are the names of the bot and of any second one.
#[expect(clippy::missing_panics_doc, reason = "plain data always serialises")]
pub fn review_page(title: &str, bots: &[&str], disagreements: &Disagreements) -> String {
    let mut places = std::collections::HashMap::new();
    let mut data = Data { hands: Vec::new(), spots: Vec::new() };
    for (hand, verdict) in disagreements.iter() {
        let place = *places.entry(std::ptr::from_ref(hand)).or_insert_with(|| {
            data.hands.push(Hand::new(hand, bots));
            data.hands.len() - 1
        });
        data.spots.push((place, hand.verdicts.iter().position(|it| std::ptr::eq(it, verdict)).unwrap_or(0)));
    }
    // With no `<` in it, nothing in a name can end the element that holds the data.
    let json = serde_json::to_string(&data).expect("every field is plain data").replace('<', "\\u003c");
    let title = escaped(title);
    // One pass, so that a name that looks like a slot is left alone.
    let fill = |(index, part): (usize, &'static str)| match part {
        _ if index % 2 == 0 => part,
        "title" => &title,
        "style" => STYLE,
        "script" => SCRIPT,
        _ => &json,
    };
    PAGE.split("@@").enumerate().map(fill).collect()
}

impl<'a> Hand<'a> {
    fn new(hand: &'a ReviewHand, bots: &[&'a str]) -> Self {
        let record = &hand.record;
        let story = Walkthrough::new(record);
        let is_deal = |index: usize| matches!(record.steps[index].event, Some(Event::DealHole { .. }));
        let frames: Vec<&Frame> =
            story.frames().iter().filter(|frame| !frame.action_index.is_some_and(is_deal)).collect();
        let table = record.replay().expect("the hand has passed its check");
        let seat = |seat: usize| Seat {
            name: record.setup.players[seat].id.as_str(),
            position: table.public().position(seat).to_string(),
            cards: table.hole_cards(seat).unwrap_or(HoleCards::UNKNOWN),
        };
        let (small, big) = record.stakes();
        let blinds: Vec<String> = small.into_iter().chain([big]).map(|blind| money(record, blind)).collect();
        let about = [
            format!("{} {}", blinds.join("/"), record.unit),
            record.time.to_string(),
            format!("{}:{}", hand.file, hand.line),
        ];
        Self {
            title: format!("Hand {}", hand.key),
            about: about.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "),
            seats: (0..record.setup.players.len()).map(seat).collect(),
            steps: frames.iter().map(|frame| Step::new(record, frame)).collect(),
            decisions: hand.verdicts.iter().map(|verdict| Decision::new(record, verdict, &frames, bots)).collect(),
        }
    }
}

impl Step {
    fn new(record: &HandRecord, frame: &Frame) -> Self {
        Self {
            text: frame.text.clone(),
            board: frame.board.to_string(),
            pot: money(record, frame.pot),
            stacks: frame
                .stacks
                .iter()
                .map(|stack| stack.map_or("?".to_owned(), |stack| money(record, stack)))
                .collect(),
            bets: frame
                .bets
                .iter()
                .map(|&bet| if bet == Amount::ZERO { String::new() } else { money(record, bet) })
                .collect(),
            folded: (0..frame.bets.len()).map(|seat| !frame.unfolded.contains(seat)).collect(),
            shown: frame.shown.clone(),
        }
    }
}

impl<'a> Decision<'a> {
    fn new(record: &HandRecord, verdict: &Verdict, frames: &[&Frame], bots: &[&'a str]) -> Self {
        let (choice, view) = (&verdict.choice, verdict.view());
        let answer = |(review, &bot): (&Review, &&'a str)| Answer {
            bot,
            action: choice.describe(&review.suggested).to_string(),
            why: review.decision.reasons().to_string(),
        };
        let played_at = frames.iter().position(|frame| frame.action_index == Some(choice.action_index()));
        Self {
            step: played_at.unwrap_or(0).saturating_sub(1),
            seat: view.seat(),
            street: view.street().to_string(),
            pot: format!("{:.1} bb", verdict.pot_in_big_blinds()),
            played: super::describe(*choice.played(), record.decimals).to_string(),
            answers: [&verdict.review].into_iter().chain(&verdict.other).zip(bots).map(answer).collect(),
            differs: verdict.differs(),
            equity: verdict.equity,
            odds: view.pot_odds(),
        }
    }
}

fn money(record: &HandRecord, amount: Amount) -> String {
    format!("{amount:.*}", record.decimals.into())
}
