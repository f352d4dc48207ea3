//! A bot that reviews hand after hand, and learns its opponents as it goes.

use std::cmp::Ordering;
use std::sync::atomic::{self, AtomicUsize};

use holdem_bots::{Bot, EquityQuery, HandRecord, Observer, PlayerId, PublicHand, Range, RangeModel, SeatView};

use super::choice::{boldness, choices_of, seed_of};
use super::{Choice, Review};
use crate::error::HandError;
use crate::identity::Fingerprint;
use crate::read::Entry;

/// Enough for a standard error of half a point.
const EQUITY_SAMPLES: u64 = 10_000;

/// Whose decisions are reviewed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Whose {
    /// The hero's; in a hand that has none, everyone's.
    #[default]
    Hero,
    /// Everyone's.
    Everyone,
    /// One player's.
    Player(PlayerId),
}

/// A hand that has passed its check, with the decisions to review and, once a [`Reviewer`] has seen it, the verdicts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewHand {
    /// The file that it came from.
    pub file: String,
    /// What the file calls it.
    pub key: String,
    /// The line on which it begins.
    pub line: u64,
    /// The hand.
    pub record: HandRecord,
    /// What tells it from every other.
    pub fingerprint: Fingerprint,
    /// How many of the decisions asked for cannot be reviewed, since the player's cards are not known.
    pub unknown_cards: usize,
    /// The verdict on each of the others.
    pub verdicts: Vec<Verdict>,
    pending: Vec<Choice>,
    /// What an observer learns from.
    public: PublicHand,
}

impl ReviewHand {
    /// Checks `entry`, which came from `file`, and finds the decisions that `whose` asks for.
    ///
    /// # Errors
    /// Why the hand is refused.
    pub fn new(file: &str, entry: &Entry, whose: &Whose) -> Result<Self, HandError> {
        let record = entry.hand.clone()?;
        let (mut pending, table) = choices_of(&record, |seat| match whose {
            Whose::Hero => record.hero.is_none_or(|hero| hero == seat),
            Whose::Everyone => true,
            Whose::Player(name) => record.setup.players[seat].id == *name,
        })?;
        let asked = pending.len();
        pending.retain(|choice| choice.view().is_some());
        let fingerprint = Fingerprint::new(&record, &table, &entry.key);
        Ok(Self {
            file: file.to_owned(),
            key: entry.key.clone(),
            line: entry.line,
            fingerprint,
            unknown_cards: asked - pending.len(),
            verdicts: Vec::new(),
            pending,
            public: fingerprint.as_id_of(table.public()),
            record,
        })
    }
}

/// What a bot, and perhaps a second one, make of one decision.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// The decision.
    pub choice: Choice,
    /// The bot's answer.
    pub review: Review,
    /// The second bot's answer.
    pub other: Option<Review>,
    /// The player's share of the pot against the ranges that the observer reads, if it was asked for.
    pub equity: Option<f64>,
}

impl Verdict {
    /// Whether the two bots differ, even in a size; or with one bot, whether it differs from the player in kind.
    pub fn differs(&self) -> bool {
        self.other.as_ref().map_or(!self.review.agrees(), |other| other.suggested != self.review.suggested)
    }

    /// The bot's action against the second bot's, or else the player's. Sizes do not count.
    pub fn boldness(&self) -> Ordering {
        let against = |other: &Review| boldness(self.review.suggested.kind).cmp(&boldness(other.suggested.kind));
        self.other.as_ref().map_or(self.review.boldness, against)
    }

    /// What the player saw.
    #[expect(clippy::missing_panics_doc, reason = "only a choice with a view gets a verdict")]
    pub fn view(&self) -> SeatView<'_> {
        self.choice.view().expect("the player's cards are known")
    }

    /// The pot before the decision, in big blinds.
    pub fn pot_in_big_blinds(&self) -> f64 {
        let view = self.view();
        view.pot() as f64 / view.big_blind() as f64
    }
}

/// Reviews hands in order. At each, the bot knows every hand before it, and nothing of this one or any later.
///
/// With the `parallel` feature the work is shared among the threads of the current `rayon` pool, and the verdicts are
/// the same on any number.
#[derive(Clone, Debug)]
#[must_use]
pub struct Reviewer {
    /// One for each thread. Each learns from every hand, which is far cheaper than deciding.
    benches: Vec<Bench>,
}

#[derive(Clone, Debug)]
struct Bench {
    bot: Bot,
    other: Option<Bot>,
    model: RangeModel,
    seed: u64,
    learns: bool,
    wants_equity: fn(&Verdict) -> bool,
}

impl Reviewer {
    /// A reviewer that asks `bot`, whose random choices follow from `seed`.
    pub fn new(bot: Bot, seed: u64) -> Self {
        let bench =
            Bench { bot, other: None, model: RangeModel::default(), seed, learns: true, wants_equity: |_| false };
        Self { benches: vec![bench] }
    }

    /// Also asks `other`, with the same random draws.
    pub fn against(self, other: &Bot) -> Self {
        self.with(|bench| bench.other = Some(other.clone()))
    }

    /// Keeps the bots from learning, so that no answer depends on another hand.
    pub fn without_learning(self) -> Self {
        self.with(|bench| bench.learns = false)
    }

    /// Works out the equity for each verdict that is `wanted`.
    pub fn with_equity(self, wanted: fn(&Verdict) -> bool) -> Self {
        self.with(|bench| bench.wants_equity = wanted)
    }

    fn with(mut self, change: impl Fn(&mut Bench)) -> Self {
        self.benches.iter_mut().for_each(change);
        self
    }

    /// Gives each of `hands` its verdicts. They follow the hands of the last call.
    pub fn review(&mut self, hands: &mut [ReviewHand]) {
        let next = AtomicUsize::new(0);
        let work = |bench: &mut Bench| bench.take_turns(hands, &next);
        #[cfg(feature = "parallel")]
        let done: Vec<_> = {
            use rayon::iter::{IntoParallelRefMutIterator, ParallelIterator};
            while self.benches.len() < rayon::current_num_threads() {
                self.benches.push(self.benches[0].clone());
            }
            self.benches.par_iter_mut().map(work).collect()
        };
        #[cfg(not(feature = "parallel"))]
        let done: Vec<_> = self.benches.iter_mut().map(work).collect();
        for (index, verdicts) in done.into_iter().flatten() {
            (hands[index].verdicts, hands[index].pending) = (verdicts, Vec::new());
        }
    }
}

impl Bench {
    /// Reviews whichever hand is `next` until there are none, and learns from all of them.
    fn take_turns(&mut self, hands: &[ReviewHand], next: &AtomicUsize) -> Vec<(usize, Vec<Verdict>)> {
        let (mut done, mut learnt) = (Vec::new(), 0);
        loop {
            let index = next.fetch_add(1, atomic::Ordering::Relaxed).min(hands.len());
            for hand in hands[learnt..index].iter().filter(|_| self.learns) {
                self.bot.observe(&hand.public);
                self.other.as_mut().map(|other| other.observe(&hand.public));
            }
            learnt = index;
            let Some(hand) = hands.get(index) else { return done };
            done.push((index, hand.pending.iter().filter_map(|choice| self.judge(choice)).collect()));
        }
    }

    fn judge(&mut self, choice: &Choice) -> Option<Verdict> {
        let review = choice.review(&mut self.bot, self.seed)?;
        let other = self.other.as_mut().and_then(|other| choice.review(other, self.seed));
        let mut verdict = Verdict { choice: choice.clone(), review, other, equity: None };
        if (self.wants_equity)(&verdict) {
            verdict.equity = self.equity(&verdict.view(), self.bot.observer());
        }
        Some(verdict)
    }

    fn equity(&self, view: &SeatView<'_>, observer: &Observer) -> Option<f64> {
        let (own, others) = (Range::from(view.hole()), self.model.ranges(view, observer));
        let query = EquityQuery::new([&own].into_iter().chain(&others)).board(view.board());
        query.samples(EQUITY_SAMPLES).seed(seed_of(view, self.seed)).run().ok().map(|result| result.equity[0])
    }
}
