//! Drawing a weighted combo in constant time, by Walker's alias method.

use crate::cards::Combo;
use crate::rng::Rng;

/// Gives its first combo to draws below the threshold, and its second to the rest.
struct Column {
    threshold: u64,
    combos: [Combo; 2],
}

pub(super) struct AliasTable(Vec<Column>);

impl AliasTable {
    pub(super) fn new(combos: &[(Combo, f64)], total_weight: f64) -> Self {
        let scale = combos.len() as f64 / total_weight;
        let mut heights: Vec<f64> = combos.iter().map(|(_, weight)| weight * scale).collect();
        let mut columns: Vec<Column> =
            combos.iter().map(|&(combo, _)| Column { threshold: 0, combos: [combo; 2] }).collect();
        let (mut short, mut tall): (Vec<usize>, Vec<usize>) =
            (0..combos.len()).partition(|&place| heights[place] < 1.0);
        while let (Some(filled), Some(&donor)) = (short.pop(), tall.last()) {
            columns[filled].threshold = (heights[filled] * u64::MAX as f64) as u64;
            columns[filled].combos[1] = combos[donor].0;
            heights[donor] -= 1.0 - heights[filled];
            if heights[donor] < 1.0 {
                short.extend(tall.pop());
            }
        }
        Self(columns)
    }

    #[inline]
    pub(super) fn draw(&self, rng: &mut Rng) -> Combo {
        // The product's high word picks the column, and its low word is a fraction that is still uniform.
        let product = u128::from(rng.next_u64()) * self.0.len() as u128;
        let column = &self.0[(product >> 64) as usize];
        column.combos[usize::from(product as u64 >= column.threshold)]
    }
}
