//! Actions in order of preference, without allocating.

use std::iter;

use smallvec::SmallVec;

use super::{Choice, SCORE_FLOOR, Scorer};

/// How many places one pass over the actions settles. A longer ranking takes more passes.
const PAGE: usize = 16;

type Page = SmallVec<[Choice; PAGE]>;

impl Scorer<'_> {
    /// The first `count` offered actions in the order that this agent would try them.
    pub(super) fn ranked<A: AsRef<[f32]>>(
        &self,
        actions: &[A],
        offered: impl Fn(usize) -> bool,
        count: usize,
    ) -> impl Iterator<Item = Choice> {
        let by_score = self.is_enabled();
        let mut left = count.min(actions.len());
        let mut previous = None;
        let pages = iter::from_fn(move || {
            let size = left.min(PAGE);
            if size == 0 {
                return None;
            }
            let page = page_after(previous, self.candidates(actions, &offered), size, by_score);
            left = if page.len() == size { left - size } else { 0 };
            previous = page.last().copied();
            Some(page)
        });
        pages.flatten()
    }
}

/// The `size` candidates that come next after `previous`.
fn page_after(previous: Option<Choice>, candidates: impl Iterator<Item = Choice>, size: usize, by_score: bool) -> Page {
    if !by_score {
        return candidates.filter(|next| previous.is_none_or(|last| last.action < next.action)).take(size).collect();
    }
    let mut page = Page::new();
    for next in candidates.filter(|next| next.score > SCORE_FLOOR && previous.is_none_or(|last| outranks(last, *next)))
    {
        let place = page.partition_point(|&kept| outranks(kept, next));
        if place < size {
            page.truncate(size - 1);
            page.insert(place, next);
        }
    }
    page
}

fn outranks(one: Choice, other: Choice) -> bool {
    (one.score, other.action) > (other.score, one.action)
}
