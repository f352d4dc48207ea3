//! Spots that no sane bot gets wrong, whatever its style.

use std::fmt;

use serde::Serialize;

use crate::bot::Bot;
use crate::cards::{Board, Combo, parse_cards};
use crate::strategy::Decision;
use crate::table::{Action, HandSetup, Player, PublicHand, SeatView, Stakes};

/// Decisions asked for in each spot, since a strategy need not state its probabilities.
const DRAWS: u32 = 20;

/// A way of being plainly wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Blunder {
    /// Folding the best possible hand.
    FoldsTheNuts,
    /// Answering with a fold when a check is free. The bot checks instead, but its strategy is wrong.
    FoldsForFree,
    /// Paying a deep stack to see a showdown with nothing.
    CallsOffWithNothing,
    /// Calling the last bet with a hand that beats nothing.
    CallsWithTheWorst,
    /// Folding a fair hand for a sliver of the pot.
    FoldsAtAnyPrice,
    /// Ending the river's betting with the only best hand, when chips are left to bet.
    WastesTheNuts,
}

impl Blunder {
    fn is_made_by(self, action: Action) -> bool {
        match self {
            Self::FoldsTheNuts | Self::FoldsForFree | Self::FoldsAtAnyPrice => action == Action::Fold,
            Self::CallsOffWithNothing => action != Action::Fold,
            Self::CallsWithTheWorst => action == Action::Call,
            Self::WastesTheNuts => !matches!(action, Action::RaiseTo(_)),
        }
    }
}

impl fmt::Display for Blunder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::FoldsTheNuts => "folds the nuts",
            Self::FoldsForFree => "folds when it could check",
            Self::CallsOffWithNothing => "calls off a deep stack with nothing",
            Self::CallsWithTheWorst => "calls with a hand that cannot win",
            Self::FoldsAtAnyPrice => "folds for a sliver of the pot",
            Self::WastesTheNuts => "leaves the nuts unbet on the river",
        })
    }
}

/// What a bot did in one spot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SanityCheck {
    /// The spot, in words.
    pub spot: &'static str,
    /// The bot's cards.
    pub hole: Combo,
    /// The board.
    pub board: Board,
    /// The mistake that the spot tests for.
    pub blunder: Blunder,
    /// The chance of that mistake, or of a strategy's panic or illegal answer.
    pub chance: f64,
    /// Whether that chance is 0.
    pub ok: bool,
    /// A decision that went wrong if any was drawn, and otherwise the first.
    pub decision: Decision,
}

/// The spot in words, the seats, the bot's cards, and the play so far at blinds of 50 and 100 with stacks of 10,000.
type Case = (&'static str, usize, &'static str, &'static str);

const CASES: [(Blunder, &[Case]); 6] = [
    (
        Blunder::FoldsTheNuts,
        &[
            ("aces, first to act", 6, "AsAd", ""),
            ("aces against a fourth bet", 6, "AsAd", "r300 r900 f f f f r2400"),
            ("aces against a shove", 2, "AsAd", "r10000"),
            ("aces against four shoves", 9, "AsAd", "r10000 c c c"),
            ("top set against a shove", 2, "KsKd", "r300 c Kc7d2h r9700"),
            ("the nut straight against a bet and a raise", 3, "QsJd", "r300 c c Tc9d8h r600 r2000"),
            ("the nut flush against a turn overbet", 2, "AhQh", "r300 c Kh7h2c c c 9h r3000"),
            ("a royal flush against a river shove", 2, "AhKh", "r300 c QhJh2c c c 7d c c Th r9700"),
            ("a royal flush on the board, against a shove", 2, "3c2d", "c c AhKhQh c c Jh c c Th r9900"),
        ],
    ),
    (
        Blunder::FoldsForFree,
        &[
            ("the big blind's option", 6, "7c2d", "c c f f c"),
            ("a missed flop, first to act", 3, "4c3d", "r300 c c KhQs9h"),
            ("a missed river, checked to", 2, "4c3d", "r300 c KhQs9h c c Jd c c 8s c"),
        ],
    ),
    (
        Blunder::CallsOffWithNothing,
        &[
            ("the worst hand against a shove", 2, "7c2d", "r10000"),
            ("a weak hand against two shoves", 6, "9c4d", "r10000 c"),
            ("no pair and no draw against a flop shove", 2, "9s4s", "r300 c Kh7h2c r9700"),
            ("ace high against a shove and a call", 3, "As4d", "r300 c c KhQh9c r9700 c"),
            ("a gutshot against a turn shove", 2, "5s4d", "r300 c Kh8h7c c c Qd r9700"),
            ("a missed draw against a river shove", 2, "9h8h", "r300 c Kh7h2c r400 c Qd c c 3s r9300"),
        ],
    ),
    (
        Blunder::CallsWithTheWorst,
        &[
            ("the worst hand against a river bet", 2, "3c2d", "r300 c KhQs9h c c 7d c c 5s r600"),
            ("the worst hand after a bet and a call", 3, "3c2d", "r300 c c AhJs9h c c c 7d c c c 6s r600 c"),
        ],
    ),
    (
        Blunder::FoldsAtAnyPrice,
        &[
            ("jacks against the last chips of a short all-in", 2, "JsJd", "r9900 r10000"),
            ("top pair against the least bet", 2, "AsKd", "r300 r1000 c Kh7d2c r100"),
            ("the nut flush draw against the least bet", 2, "AhQh", "r300 r1000 c Kh7h2c r100"),
        ],
    ),
    (
        Blunder::WastesTheNuts,
        &[
            ("the nut flush, checked to on the river", 2, "AhQh", "r300 c Kh7h2c c c 9d c c 4h c"),
            ("four of a kind against a small river bet", 2, "KsKd", "r300 c KhKc2c c c 9d c c 4h r200"),
        ],
    ),
];

impl Bot {
    /// Tries a copy of the bot in 25 spots that no sane bot gets wrong, such as holding the nuts against a shove.
    ///
    /// ```
    /// use holdem_bots::Bot;
    /// assert!(Bot::shipped("cash_nl_g1", 1)?.sanity().iter().all(|check| check.ok));
    /// assert!(Bot::shipped("always_call", 1)?.sanity().iter().any(|check| !check.ok));
    /// # Ok::<(), holdem_bots::ConfigError>(())
    /// ```
    pub fn sanity(&self) -> Vec<SanityCheck> {
        let cases = CASES.iter().flat_map(|&(blunder, cases)| cases.iter().map(move |case| (blunder, case)));
        let mut bot = self.clone();
        cases.map(|(blunder, case)| check(&mut bot, blunder, case)).collect()
    }
}

fn check(bot: &mut Bot, blunder: Blunder, &(spot, seats, hole, script): &Case) -> SanityCheck {
    let (hand, hole) = (play(seats, script), hole.parse().expect("a case holds two cards"));
    let view = hand.to_act().and_then(|seat| SeatView::new(&hand, seat, hole).ok()).expect("a case ends on a turn");
    let is_wrong = |decision: &Decision| {
        let folds_for_free = view.legal().can_check() && decision.answer.action() == Action::Fold;
        decision.fault.is_some() || folds_for_free || blunder.is_made_by(decision.action)
    };
    let mut drawn: Vec<Decision> = (0..DRAWS).map(|_| bot.decide(&view)).collect();
    let drawn_chance = drawn.iter().filter(|decision| is_wrong(decision)).count() as f64 / f64::from(DRAWS);
    let stated = bot.action_probabilities(&view);
    let stated_chance = stated.iter().filter(|entry| blunder.is_made_by(entry.0)).fold(0.0, |sum, entry| sum + entry.1);
    // A stated mix is exact, and a single stated action may be no more than one more draw.
    let is_exact = stated.iter().count() > 1 && stated_chance > 0.0;
    let chance = if is_exact { stated_chance } else { drawn_chance.max(stated_chance / f64::from(DRAWS)) };
    let decision = drawn.swap_remove(drawn.iter().position(is_wrong).unwrap_or(0));
    SanityCheck { spot, hole, board: hand.board(), blunder, chance, ok: chance <= 0.0, decision }
}

fn play(seats: usize, script: &str) -> PublicHand {
    let players = (0..seats).map(|seat| Player::new(format!("sanity{seat}"), 10_000));
    let mut hand = PublicHand::new(HandSetup::new(Stakes::blinds(50, 100), players)).expect("a case has 2 to 10 seats");
    for word in script.split_whitespace() {
        let raise = word.strip_prefix('r').and_then(|total| total.parse().ok()).map(Action::RaiseTo);
        let played = match hand.to_act() {
            Some(seat) => {
                hand.act(seat, raise.unwrap_or(if word == "f" { Action::Fold } else { Action::Call })).map(drop)
            }
            None => hand.deal_board(&parse_cards(word).expect("cards are due")),
        };
        played.expect("a case is a legal hand");
    }
    hand
}
