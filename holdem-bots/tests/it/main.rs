//! The crate's integration tests, a module a topic.

mod cards;
mod evaluator;
mod naive;
mod ranges;
mod record;
mod rng;
mod table;
