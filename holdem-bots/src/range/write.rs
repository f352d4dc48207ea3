//! Writing the range notation.

use std::fmt;

use super::Range;
use crate::cards::{HandClass, Rank};

/// Short text that reads back as exactly this range: pairs, then suited hands, then offsuit ones.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(weight) = common_weight(self.weights().iter().copied()) {
            return f.pad(&if weight > 0.0 { term("random", weight) } else { "none".to_owned() });
        }
        let mut terms = Vec::new();
        for ladder in ladders() {
            self.write_ladder(&ladder, &mut terms);
        }
        f.pad(&terms.join(","))
    }
}

impl Range {
    fn write_ladder(&self, ladder: &[HandClass], terms: &mut Vec<String>) {
        let shared_weight = |class: &HandClass| common_weight(class.combos().map(|combo| self.weight(combo)));
        for run in ladder.chunk_by(|above, below| shared_weight(above) == shared_weight(below)) {
            let (first, last) = (run[0], run[run.len() - 1]);
            match shared_weight(&first) {
                Some(0.0) => {}
                Some(weight) if first == last => terms.push(term(first, weight)),
                Some(weight) if first == ladder[0] => terms.push(term(format_args!("{last}+"), weight)),
                Some(weight) => terms.push(term(format_args!("{first}-{last}"), weight)),
                None => {
                    let combos = run.iter().flat_map(|class| class.combos()).filter(|&combo| self.contains(combo));
                    terms.extend(combos.map(|combo| term(combo, self.weight(combo))));
                }
            }
        }
    }
}

/// The lists along which a plus or a dash runs, each from its best hand down.
fn ladders() -> impl Iterator<Item = Vec<HandClass>> {
    let ranks = || Rank::ALL.into_iter().rev();
    let kickers = move |suited| {
        ranks()
            .map(move |high| ranks().filter(|&low| low < high).map(|low| HandClass::new(high, low, suited)).collect())
    };
    let pairs = ranks().map(|rank| HandClass::new(rank, rank, false)).collect();
    std::iter::once(pairs).chain(kickers(true)).chain(kickers(false))
}

fn common_weight(mut weights: impl Iterator<Item = f64>) -> Option<f64> {
    let first = weights.next()?;
    weights.all(|weight| weight.to_bits() == first.to_bits()).then_some(first)
}

fn term(hands: impl fmt::Display, weight: f64) -> String {
    if weight < 1.0 { format!("{hands}:{weight}") } else { hands.to_string() }
}
