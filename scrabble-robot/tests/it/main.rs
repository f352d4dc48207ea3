//! The crate's integration tests, a module a topic.

mod cgp;
#[cfg(feature = "cli")]
mod cli;
mod config;
mod game;
mod generator;
mod lexicon;
mod naive;
mod plays;
mod reference;
mod schedule;
mod selection;
mod support;
