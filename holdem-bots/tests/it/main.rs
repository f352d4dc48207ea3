//! The crate's integration tests, a module a topic.

mod cards;
