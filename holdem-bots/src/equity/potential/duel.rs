//! One hand against one range on every runout, exactly, without visiting each pair of a combo and a runout.
//!
//! Flushes aside, a combo's fate depends on its two ranks alone. So the range is summed into the 91 pairs of ranks, and
//! those are judged once for all the runouts that share their ranks. Each runout then takes out the combos that hold
//! one of its cards, and puts right those that make a flush on it.

use super::runouts::{ByRanks, FlushBoard, RANKS, RankGroup, Runout, Runouts};
use super::score::{Outcome, Score, Stake, Stakes};
use crate::cards::{Card, CardSet, Combo, Suit};
use crate::eval::{Hand, HandValue};
use crate::range::Range;

/// The opposing range as one hand sees it, summed in each of the ways that a runout needs.
struct Opposition {
    /// The weight beaten now (ties half), of all that there is.
    now: Standing,
    by_combo: Vec<Stake>,
    /// By the higher rank, then the lower.
    by_ranks: Box<[[Stakes; RANKS]; RANKS]>,
    /// By one card, then the other's rank.
    by_card: Vec<[Stakes; RANKS]>,
    weight_by_card: [f64; Card::COUNT],
}

impl Opposition {
    fn new(runouts: &Runouts, hole: Combo, range: &Range) -> Self {
        let mut sums = Self {
            now: Standing::default(),
            by_combo: vec![Stake::default(); Combo::COUNT],
            by_ranks: Box::default(),
            by_card: vec![[Stakes::default(); RANKS]; Card::COUNT],
            weight_by_card: [0.0; Card::COUNT],
        };
        let board = Hand::from(runouts.board);
        let (own, gone) = ((board + hole).value(), !runouts.free | hole.set());
        for (combo, weight) in range.iter().filter(|(combo, _)| combo.set().is_disjoint(gone)) {
            let now = Outcome::of(own, (board + combo).value());
            let stake = Stake { weight, now };
            sums.now.beaten += weight * now.share();
            sums.now.met += weight;
            sums.by_combo[combo.index()] = stake;
            sums.by_ranks[rank(combo.high())][rank(combo.low())].include(stake);
            for (card, other) in [(combo.high(), combo.low()), (combo.low(), combo.high())] {
                sums.by_card[card.index()][rank(other)].include(stake);
                sums.weight_by_card[card.index()] += weight;
            }
        }
        sums
    }

    #[inline]
    fn combo(&self, first: Card, second: Card) -> Stake {
        self.by_combo[Combo::of(first, second).index()]
    }

    /// The score against the combos that hold this card, given the outcome for each rank of their other card.
    #[inline]
    fn holding(&self, card: Card, outcomes: &[Outcome; 16]) -> Score {
        sum_row(&self.by_card[card.index()], outcomes)
    }

    /// The score and the weight against the combos that a runout leaves possible, flushes aside.
    #[inline]
    fn on_runout(&self, view: &View, runout: &Runout) -> (Score, f64) {
        let (mut score, mut weight) = (view.whole, self.now.met);
        for (card, holding) in runout.cards().iter().zip(&view.holding) {
            score = score - holding[card.suit().index()];
            weight -= self.weight_by_card[card.index()];
        }
        if let [first, second] = *runout.cards() {
            let taken_twice = self.combo(first, second);
            score += taken_twice.at(view.outcome(first, second));
            weight += taken_twice.weight;
        }
        (score, weight)
    }

    /// What the opponent's flushes change, given the cards of the suit that they may hold.
    fn flush_change(&self, view: &View, runout: &Runout, flush: FlushBoard, suited: CardSet) -> Score {
        let mut change = Score::default();
        let mut passed = [(Card::ALL[0], Outcome::Behind); RANKS];
        for (place, card) in suited.iter().enumerate() {
            let alone = Outcome::of(view.own, flush.with(&[card]));
            if flush.one_card_plays {
                change += self.holding(card, &[alone; 16]) - self.holding(card, &view.outcomes[rank(card)]);
                for &dealt in runout.cards() {
                    let impossible = self.combo(card, dealt);
                    change += impossible.at(view.outcome(card, dealt)) - impossible.at(alone);
                }
            }
            for &(other, other_alone) in &passed[..place] {
                let stake = self.combo(card, other);
                let plain = stake.at(view.outcome(card, other));
                // Where one card plays, a combo of two has been changed once for each of them.
                let counted =
                    if flush.one_card_plays { stake.at(alone) + stake.at(other_alone) - plain } else { plain };
                change += stake.at(Outcome::of(view.own, flush.with(&[card, other]))) - counted;
            }
            passed[place] = (card, alone);
        }
        change
    }
}

#[inline]
fn rank(card: Card) -> usize {
    card.rank().index()
}

#[inline]
fn sum_row(row: &[Stakes], outcomes: &[Outcome; 16]) -> Score {
    row.iter().zip(outcomes).fold(Score::default(), |sum, (stakes, &river)| sum + stakes.at(river))
}

/// How one value of the hand fares on the runouts of one group, if no opposing hole card plays in a flush.
struct View {
    own: HandValue,
    /// The flush on the board itself, which every opponent has at least.
    floor: HandValue,
    outcomes: ByRanks<Outcome>,
    whole: Score,
    /// For each rank that the runouts add, and each suit: the part of `whole` that holds that card.
    holding: [[Score; 4]; 2],
}

impl View {
    fn new(opposition: &Opposition, group: &RankGroup, own: HandValue, floor: HandValue) -> Self {
        let mut view =
            Self { own, floor, outcomes: Default::default(), whole: Score::default(), holding: Default::default() };
        for (river, &value) in view.outcomes.as_flattened_mut().iter_mut().zip(group.values.as_flattened()) {
            *river = Outcome::of(own, value.max(floor));
        }
        let rows = opposition.by_ranks.iter().zip(&view.outcomes).enumerate();
        view.whole = rows.fold(Score::default(), |sum, (high, (row, outcomes))| sum + sum_row(&row[..=high], outcomes));
        for (holding, &added) in view.holding.iter_mut().zip(group.runouts[0].cards()) {
            *holding =
                Suit::ALL.map(|suit| opposition.holding(Card::new(added.rank(), suit), &view.outcomes[rank(added)]));
        }
        view
    }

    #[inline]
    fn outcome(&self, first: Card, second: Card) -> Outcome {
        self.outcomes[rank(first)][rank(second)]
    }
}

/// The opposing weight that a hand beats (ties half), and all that it meets.
#[derive(Clone, Copy, Default)]
pub(in crate::equity) struct Standing {
    pub(in crate::equity) beaten: f64,
    pub(in crate::equity) met: f64,
}

/// How one hand fares against one range.
pub(in crate::equity) struct Duel {
    pub(super) now: Standing,
    /// In the order of [`Runouts::beside`].
    pub(in crate::equity) rivers: Vec<Standing>,
    /// Over all runouts, the opposing weight times the share of the pot that the hand takes over from it.
    pub(super) gained: f64,
}

impl Duel {
    pub(in crate::equity) fn play(runouts: &Runouts, hole: Combo, range: &Range) -> Self {
        let opposition = Opposition::new(runouts, hole, range);
        let mut duel = Self { now: opposition.now, rivers: Vec::with_capacity(Combo::COUNT), gained: 0.0 };
        let (mut views, mut flush_changes) = (Vec::<View>::new(), Vec::<(FlushBoard, Score)>::new());
        for group in &runouts.groups {
            views.clear();
            flush_changes.clear();
            for runout in group.beside(hole) {
                let own = (runout.board + hole).value();
                let floor = runout.flush.map_or(HandValue::MIN, |flush| flush.with(&[]));
                let view = remember(
                    &mut views,
                    |view| (view.own, view.floor) == (own, floor),
                    || View::new(&opposition, group, own, floor),
                );
                let (mut score, met) = opposition.on_runout(view, runout);
                if let Some(flush) = runout.flush {
                    // Within a group, runouts of one flush board differ only in cards that no two-card flush can hold.
                    let same = |(earlier, _): &(FlushBoard, Score)| *earlier == flush && !flush.one_card_plays;
                    let suited = (runouts.free - hole.set() - runout.set) & CardSet::of_suit(flush.suit);
                    score += remember(&mut flush_changes, same, || {
                        (flush, opposition.flush_change(view, runout, flush, suited))
                    })
                    .1;
                }
                duel.rivers.push(Standing { beaten: score.won, met });
                duel.gained += score.gained;
            }
        }
        duel
    }
}

/// The item that `fits`, made and added if there is none yet.
#[inline]
fn remember<T>(items: &mut Vec<T>, fits: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> &T {
    let place = items.iter().position(fits).unwrap_or_else(|| {
        items.push(make());
        items.len() - 1
    });
    &items[place]
}
