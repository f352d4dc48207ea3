//! What every engine's replay produces.

use std::fmt::Display;
use std::time::{Duration, Instant};

/// One choice, made from a recorded position.
#[derive(Clone, Debug)]
pub struct Decision {
    /// Where in the case it was made, such as `move 12`. Unique within the case, and taken from the record alone.
    pub at: String,
    /// What the engine chose.
    pub choice: String,
    /// Why: one line of rounded diagnostics.
    pub reason: String,
    /// How long choosing took. It is printed, and never part of a snapshot.
    pub elapsed: Duration,
    /// Why the case does not accept this choice. No snapshot update can override it.
    pub objection: Option<String>,
}

impl Decision {
    /// A decision that the case has no objection to.
    pub fn new(at: impl Display, choice: impl Display, reason: impl Display, elapsed: Duration) -> Self {
        Self { at: at.to_string(), choice: choice.to_string(), reason: reason.to_string(), elapsed, objection: None }
    }

    /// Objects unless the choice is one of `acceptable`, or opens with one as whole words: `raise` accepts
    /// `raise to 300`. An empty list accepts anything.
    #[must_use]
    pub fn accepting(mut self, acceptable: &[String]) -> Self {
        let accepts = |answer: &String| {
            self.choice.strip_prefix(answer.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
        };
        if !acceptable.is_empty() && !acceptable.iter().any(accepts) {
            self.objection = Some(format!("the case accepts only: {}", acceptable.join("; ")));
        }
        self
    }
}

/// The result of `work`, and how long it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = work();
    (result, start.elapsed())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn objects(choice: &str, acceptable: &[&str]) -> bool {
        let acceptable: Vec<String> = acceptable.iter().map(ToString::to_string).collect();
        Decision::new("here", choice, "", Duration::ZERO).accepting(&acceptable).objection.is_some()
    }

    #[test]
    fn an_answer_matches_whole_words_only() {
        assert!(!objects("raise to 300", &["call", "raise"]));
        assert!(!objects("9,1", &["9,1"]));
        assert!(!objects("fold", &[]));
        assert!(objects("9,10", &["9,1"]));
        assert!(objects("fold", &["call", "raise"]));
    }
}
