//! The rules that rank hands, written for clarity: they run only while the crate is built.

/// A hand's category and then the ranks that decide within it, four bits each, so that a better hand is a larger number.
pub(crate) type Shape = u32;

/// How many cards a hand has of each rank.
pub(crate) type Counts = [u8; RANKS];

pub(crate) const RANKS: usize = 13;
const ACE: usize = RANKS - 1;

/// In the order of the library's `HandCategory`.
#[derive(Clone, Copy)]
enum Category {
    HighCard,
    Pair,
    TwoPair,
    ThreeOfAKind,
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
}

fn shape(category: Category, ranks: &[usize]) -> Shape {
    (0..5).fold(category as Shape, |shape, place| shape << 4 | ranks.get(place).map_or(0, |&rank| rank as Shape))
}

fn straight_top(counts: &Counts) -> Option<usize> {
    let mut run = usize::from(counts[ACE] > 0);
    let mut top = None;
    for (rank, &count) in counts.iter().enumerate() {
        run = if count > 0 { run + 1 } else { 0 };
        if run >= 5 {
            top = Some(rank);
        }
    }
    top
}

/// The highest ranks that fill groups of these sizes, if the cards allow it.
fn groups(counts: &Counts, category: Category, sizes: &[u8]) -> Option<Shape> {
    let mut left = *counts;
    let mut ranks = [0; 5];
    for (place, &size) in sizes.iter().enumerate() {
        ranks[place] = left.iter().rposition(|&count| count >= size)?;
        left[ranks[place]] = 0;
    }
    Some(shape(category, &ranks))
}

/// The best hand among five or more cards, suits aside.
pub(crate) fn unsuited(counts: &Counts) -> Option<Shape> {
    groups(counts, Category::FourOfAKind, &[4, 1])
        .or_else(|| groups(counts, Category::FullHouse, &[3, 2]))
        .or_else(|| straight_top(counts).map(|top| shape(Category::Straight, &[top])))
        .or_else(|| groups(counts, Category::ThreeOfAKind, &[3, 1, 1]))
        .or_else(|| groups(counts, Category::TwoPair, &[2, 2, 1]))
        .or_else(|| groups(counts, Category::Pair, &[2, 1, 1, 1]))
        .or_else(|| groups(counts, Category::HighCard, &[1; 5]))
}

/// The best hand among cards of one suit, given as a bit for each rank, if there are five or more.
pub(crate) fn suited(ranks: usize) -> Option<Shape> {
    let counts = std::array::from_fn(|rank| u8::from(ranks >> rank & 1 == 1));
    straight_top(&counts)
        .map(|top| shape(Category::StraightFlush, &[top]))
        .or_else(|| groups(&counts, Category::Flush, &[1; 5]))
}
