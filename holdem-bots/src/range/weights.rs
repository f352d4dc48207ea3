//! A weight for every combo.

use crate::cards::{Card, CardSet, Combo, HandClass, debug_as_display, serde_as_text};

/// A weight from 0 to 1 for each of the 1,326 combos. Only the ratios between weights matter.
///
/// The notation is a list of terms, each with an optional weight. Where two terms name one combo, the later wins.
///
/// | term | meaning |
/// |---|---|
/// | `QQ`, `AKs`, `AKo`, `AK`, `AhKh` | a pair; suited, offsuit or both; one combo |
/// | `QQ+`, `ATs+` | this pair and all above; the lower card raised as far as it goes |
/// | `QQ-88`, `A5s-A2s`, `T9s-54s` | a run of pairs, of lower cards, or of both cards together |
/// | `random` or `any`, `none` | every combo, no combo |
/// | `AKs:0.5`, `AKs:50%` | a term at half weight |
///
/// ```
/// use holdem_bots::Range;
/// let range: Range = "KK+, QQ, AKs:0.5".parse()?;
/// assert_eq!((range.len(), range.total_weight()), (22, 20.0));
/// assert_eq!(range.to_string(), "QQ+,AKs:0.5");
/// assert_eq!(range.without("As".parse()?).len(), 18);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Range(Box<[f64; Combo::COUNT]>);

impl Range {
    /// The range with no combo.
    pub fn empty() -> Self {
        Self(Box::new([0.0; Combo::COUNT]))
    }

    /// Every combo at full weight.
    pub fn random() -> Self {
        Self(Box::new([1.0; Combo::COUNT]))
    }

    /// The range with these weights, scaled down together if any is above 1. A weight that is negative or not finite
    /// counts as 0.
    pub fn from_fn(mut weight: impl FnMut(Combo) -> f64) -> Self {
        let mut range = Self::random();
        range.reweigh(|combo, _| weight(combo));
        range
    }

    /// Gives each combo in the range the weight that `new_weight` makes of it and its present weight, by the rules of
    /// [`from_fn`](Self::from_fn). Combos of weight 0 stay out.
    pub fn reweigh(&mut self, mut new_weight: impl FnMut(Combo, f64) -> f64) {
        for (combo, weight) in Combo::all().zip(self.0.iter_mut()).filter(|(_, weight)| **weight > 0.0) {
            *weight = usable(new_weight(combo, *weight));
        }
        if self.max_weight() > 1.0 {
            self.normalize();
        }
    }

    /// Scales the weights so that the largest is 1.
    pub fn normalize(&mut self) {
        let largest = self.max_weight();
        if largest > 0.0 && largest.to_bits() != 1_f64.to_bits() {
            self.0.iter_mut().for_each(|weight| *weight /= largest);
        }
    }

    fn max_weight(&self) -> f64 {
        self.0.iter().fold(0.0, |largest, &weight| if weight > largest { weight } else { largest })
    }

    /// A combo's weight.
    #[inline]
    pub fn weight(&self, combo: Combo) -> f64 {
        self.0[combo.index()]
    }

    /// Sets a combo's weight. A weight above 1 counts as 1, and one that is negative or not finite as 0.
    #[inline]
    pub fn set(&mut self, combo: Combo, weight: f64) {
        self.0[combo.index()] = usable(weight).min(1.0);
    }

    /// Every weight, by [`Combo::index`].
    #[inline]
    pub fn weights(&self) -> &[f64; Combo::COUNT] {
        &self.0
    }

    /// The mean weight of a starting hand's combos.
    pub fn class_weight(&self, class: HandClass) -> f64 {
        class.combos().map(|combo| self.weight(combo)).sum::<f64>() / class.combo_count() as f64
    }

    /// Whether the combo's weight is above 0.
    #[inline]
    pub fn contains(&self, combo: Combo) -> bool {
        self.weight(combo) > 0.0
    }

    /// How many combos have a weight above 0.
    pub fn len(&self) -> usize {
        self.0.iter().filter(|&&weight| weight > 0.0).count()
    }

    /// Whether every weight is 0.
    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    /// The sum of the weights.
    pub fn total_weight(&self) -> f64 {
        self.0.iter().sum()
    }

    /// The combos of weight above 0, with their weights.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Combo, f64)> + Clone {
        Combo::all().zip(self.0.iter().copied()).filter(|&(_, weight)| weight > 0.0)
    }

    /// Takes out every combo that holds one of these cards.
    pub fn remove_cards(&mut self, cards: CardSet) {
        for card in cards {
            for combo in Card::ALL.into_iter().filter_map(|other| Combo::new(card, other)) {
                self.0[combo.index()] = 0.0;
            }
        }
    }

    /// A copy without the combos that hold one of these cards.
    #[must_use]
    pub fn without(&self, cards: CardSet) -> Self {
        let mut range = self.clone();
        range.remove_cards(cards);
        range
    }
}

#[inline]
fn usable(weight: f64) -> f64 {
    if weight.is_finite() && weight > 0.0 { weight } else { 0.0 }
}

impl From<Combo> for Range {
    fn from(combo: Combo) -> Self {
        std::iter::once(combo).collect()
    }
}

impl From<HandClass> for Range {
    fn from(class: HandClass) -> Self {
        class.combos().collect()
    }
}

impl FromIterator<Combo> for Range {
    fn from_iter<I: IntoIterator<Item = Combo>>(combos: I) -> Self {
        let mut range = Self::empty();
        combos.into_iter().for_each(|combo| range.set(combo, 1.0));
        range
    }
}

debug_as_display!(Range);
serde_as_text!(Range);
