//! Each class's equity against 2 to 9 random hands, by Monte Carlo.
//!
//! A deal is a board and nine opponents. Every combo of the 29 cards left is then played against the first two of them,
//! the first three and so on, so one deal serves all the classes and all the columns.

use holdem_bots::{Card, Combo, Hand, HandClass, HandValue, Rng};

use super::in_parallel;

const SEED: u64 = 2;
const PARTS: u64 = 120;
const DEALS_PER_PART: u32 = 100_000;
const OPPONENTS: usize = 9;

/// A pot that any number of winners up to ten can split evenly.
const POT: u64 = 2520;

#[derive(Clone, Copy, Default)]
struct Record {
    /// By the number of opponents that the hand beat before it met one that it did not.
    runs: [u64; OPPONENTS + 1],
    /// By the number of opponents less one: what the hand took from split pots.
    split: [u64; OPPONENTS],
}

/// The opponents' hands in one deal.
struct Showdown {
    values: [HandValue; OPPONENTS],
    best_so_far: [HandValue; OPPONENTS],
}

impl Showdown {
    fn new(values: [HandValue; OPPONENTS]) -> Self {
        let mut best_so_far = values;
        (1..OPPONENTS).for_each(|seat| best_so_far[seat] = best_so_far[seat].max(best_so_far[seat - 1]));
        Self { values, best_so_far }
    }
}

impl Record {
    #[inline]
    fn add(&mut self, own: HandValue, Showdown { values, best_so_far }: &Showdown) {
        let run = usize::from(best_so_far.iter().map(|&best| u8::from(best < own)).sum::<u8>());
        self.runs[run] += 1;
        if best_so_far[run.min(OPPONENTS - 1)] == own {
            let mut winners = 1;
            for seat in (run..OPPONENTS).take_while(|&seat| values[seat] <= own) {
                winners += u64::from(values[seat] == own);
                self.split[seat] += POT / winners;
            }
        }
    }

    fn won(&self, opponents: usize) -> u64 {
        POT * self.runs[opponents..].iter().sum::<u64>() + self.split[opponents - 1]
    }

    fn at_stake(&self) -> u64 {
        POT * self.runs.iter().sum::<u64>()
    }
}

/// For each class, its equity against 2 to 9 opponents.
pub(super) fn equities() -> Vec<[f64; OPPONENTS - 1]> {
    let parts = in_parallel(&(0..PARTS).collect::<Vec<_>>(), |&part| play_part(part));
    let equity = |class: usize, opponents: usize| {
        let records = parts.iter().map(|records| &records[class]);
        let won: u64 = records.clone().map(|record| record.won(opponents)).sum();
        won as f64 / records.map(Record::at_stake).sum::<u64>() as f64
    };
    (0..HandClass::COUNT).map(|class| std::array::from_fn(|column| equity(class, column + 2))).collect()
}

fn play_part(part: u64) -> Vec<Record> {
    let class_of = Card::ALL
        .map(|first| Card::ALL.map(|second| Combo::new(first, second).map_or(0, |combo| combo.class().index() as u8)));
    let mut records = vec![Record::default(); HandClass::COUNT];
    let mut rng = Rng::stream(SEED, "pem2", part);
    let mut deck = Card::ALL;
    for _ in 0..DEALS_PER_PART {
        rng.partial_shuffle(&mut deck, 5 + 2 * OPPONENTS);
        let (board, rest) = deck.split_at(5);
        let (holes, rest) = rest.split_at(2 * OPPONENTS);
        let board: Hand = board.iter().copied().collect();
        let showdown =
            Showdown::new(std::array::from_fn(|seat| (board + holes[2 * seat] + holes[2 * seat + 1]).value()));
        for (place, &first) in rest.iter().enumerate() {
            for &second in &rest[..place] {
                let class = usize::from(class_of[first.index()][second.index()]);
                records[class].add((board + first + second).value(), &showdown);
            }
        }
    }
    records
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_record_gives_the_plain_share_against_every_number_of_opponents() {
        let middle = HandValue::of("AhAd9c9s2h".parse().unwrap()).unwrap();
        let levels = [HandValue::MIN, middle, HandValue::MAX];
        // Every way for each opponent to be below, level with or above the hand.
        for pattern in 0..3_usize.pow(OPPONENTS as u32) {
            let values = std::array::from_fn(|seat| levels[pattern / 3_usize.pow(seat as u32) % 3]);
            let mut record = Record::default();
            record.add(middle, &Showdown::new(values));
            for opponents in 1..=OPPONENTS {
                let met = &values[..opponents];
                let winners = 1 + met.iter().filter(|&&value| value == middle).count() as u64;
                let share = if met.contains(&HandValue::MAX) { 0 } else { POT / winners };
                assert_eq!((record.won(opponents), record.at_stake()), (share, POT), "{met:?}");
            }
        }
    }
}
