//! The embedded lists of moves, which count from the centre so that they suit any size.

use crate::types::Point;

/// Steps right and down from the centre.
pub(super) type Offset = (i8, i8);

/// Each line's moves, comments aside.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Vec<Offset>> {
    let offset = |word: &str| word.split_once(',').and_then(|(x, y)| Some((x.parse().ok()?, y.parse().ok()?)));
    let lines = text.lines().filter(|line| !line.starts_with('#'));
    lines.map(move |line| line.split_whitespace().map_while(offset).collect())
}

/// The point at `offset`, which may be off a small board.
pub(super) fn point(size: u8, (x, y): Offset) -> Point {
    Point::new((size / 2).wrapping_add_signed(x), (size / 2).wrapping_add_signed(y))
}
