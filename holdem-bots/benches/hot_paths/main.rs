//! The speed of the crate's hot paths, a module a topic.

mod arena;
mod bots;
mod cards_and_equity;

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    cards_and_equity::evaluator(&mut criterion);
    cards_and_equity::equity(&mut criterion);
    cards_and_equity::potential(&mut criterion);
    bots::decisions(&mut criterion);
    bots::observer(&mut criterion);
    arena::hands(&mut criterion);
    criterion.final_summary();
}
