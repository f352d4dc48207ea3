//! Every class against every other, exactly: each family of boards is sorted once and swept from the worst hand up.

use holdem_bots::{Card, CardSet, Combo, Hand, HandClass, HandValue};

use super::in_parallel;
use super::suits::canonical_boards;

const BOARDS_PER_PART: usize = 1024;

/// A number for each opposing class.
type Row<T> = [T; HandClass::COUNT];

/// How many pairs of a combo of each class share no card.
pub(super) fn compatible_combos(class: HandClass, opponent: HandClass) -> u8 {
    let beside = |own: Combo| opponent.combos().filter(|other| other.set().is_disjoint(own.set())).count() as u8;
    class.combos().map(beside).sum()
}

/// For each class and opposing class, the half pots won over every deal and board.
pub(super) fn half_pots() -> Vec<Row<u32>> {
    let boards = canonical_boards(5);
    let parts = in_parallel(&boards.chunks(BOARDS_PER_PART).collect::<Vec<_>>(), |boards| {
        let mut half_pots = vec![[0; HandClass::COUNT]; HandClass::COUNT];
        for &(board, copies) in *boards {
            for (total, &won) in half_pots.as_flattened_mut().iter_mut().zip(sweep(board).as_flattened()) {
                *total += copies * u32::from(won);
            }
        }
        half_pots
    });
    let total = |class: usize, opponent: usize| parts.iter().map(|part| part[class][opponent]).sum();
    (0..HandClass::COUNT).map(|class| std::array::from_fn(|opponent| total(class, opponent))).collect()
}

/// The half pots that the next hand takes from the combos passed so far, in all and by a card that they hold.
struct Passed {
    all: Row<u16>,
    by_card: Vec<Row<u16>>,
}

impl Passed {
    fn add(&mut self, combos: &[(HandValue, Combo)]) {
        for (_, combo) in combos {
            let class = combo.class().index();
            self.all[class] += 1;
            self.by_card[combo.high().index()][class] += 1;
            self.by_card[combo.low().index()][class] += 1;
        }
    }
}

fn sweep(board: CardSet) -> Vec<Row<u16>> {
    let hand = Hand::from(board);
    let live = Combo::all().filter(|combo| combo.set().is_disjoint(board));
    let mut ranked: Vec<(HandValue, Combo)> = live.map(|combo| ((hand + combo).value(), combo)).collect();
    ranked.sort_unstable_by_key(|&(value, _)| value);

    let mut won = vec![[0_u16; HandClass::COUNT]; HandClass::COUNT];
    let mut passed = Passed { all: [0; HandClass::COUNT], by_card: vec![[0; HandClass::COUNT]; Card::COUNT] };
    for equals in ranked.chunk_by(|first, second| first.0 == second.0) {
        // Equals are added once before they are scored and once after: a tie is one half pot, and a win two.
        passed.add(equals);
        for (_, combo) in equals {
            let [high, low] = combo.cards().map(|card| &passed.by_card[card.index()]);
            let row = &mut won[combo.class().index()];
            // The combo itself is among the holders of both its cards, and so is taken out once too often.
            row[combo.class().index()] += 1;
            for (opponent, won) in row.iter_mut().enumerate() {
                *won = *won + passed.all[opponent] - high[opponent] - low[opponent];
            }
        }
        passed.add(equals);
    }
    won
}
