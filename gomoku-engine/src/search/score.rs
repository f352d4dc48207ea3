//! Scores, from the side to move's point of view. A win counts down with its distance from the root.

pub(crate) type Score = i32;

pub(crate) const WIN: Score = 8_000_000;
/// Every score from here up is a win.
pub(crate) const WON: Score = WIN - 10_000;
pub(crate) const INFINITE: Score = WIN + 1;
pub(crate) const DRAW: Score = 0;

pub(crate) const fn win_in(plies: usize) -> Score {
    WIN - plies as Score
}

pub(crate) const fn loss_in(plies: usize) -> Score {
    -win_in(plies)
}

pub(crate) const fn is_loss(score: Score) -> bool {
    score <= -WON
}

pub(crate) const fn is_decided(score: Score) -> bool {
    score.abs() >= WON
}

/// The score as seen from `plies` further down the tree, where a win is that much nearer.
pub(super) const fn shifted(score: Score, plies: i32) -> Score {
    if is_decided(score) { score + score.signum() * plies } else { score }
}
