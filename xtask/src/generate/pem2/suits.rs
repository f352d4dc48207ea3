//! Boards, with those that differ only by a renaming of suits counted as one.

use holdem_bots::{Card, CardSet, Suit};

/// One board of this size from each family, with the number of boards in the family.
pub(super) fn canonical_boards(size: usize) -> Vec<(CardSet, u32)> {
    let mut boards = Vec::new();
    each_subset(&Card::ALL, size, CardSet::EMPTY, &mut |board| {
        let ranks = Suit::ALL.map(|suit| (board & CardSet::of_suit(suit)).bits() >> suit.index());
        if ranks.is_sorted() {
            let alike: u32 = ranks.chunk_by(u64::eq).map(|suits| (1..=suits.len() as u32).product::<u32>()).product();
            boards.push((board, 24 / alike));
        }
    });
    boards
}

/// Calls `visit` with `start` plus each choice of `count` of the cards.
pub(super) fn each_subset(cards: &[Card], count: usize, start: CardSet, visit: &mut impl FnMut(CardSet)) {
    if count == 0 {
        return visit(start);
    }
    for (place, &card) in cards.iter().enumerate() {
        each_subset(&cards[..place], count - 1, start.with(card), visit);
    }
}

#[cfg(test)]
mod tests {
    use super::canonical_boards;

    #[test]
    fn the_families_cover_every_board() {
        for (size, families, boards) in [(3, 1755, 22_100), (5, 134_459, 2_598_960)] {
            let found = canonical_boards(size);
            assert_eq!((found.len(), found.iter().map(|family| family.1).sum()), (families, boards));
        }
    }
}
