//! The crate's integration tests, a module a topic.

mod cgp;
#[cfg(feature = "cli")]
mod cli;
mod config;
mod driver;
mod game;
mod gcg;
mod generator;
mod lexicon;
mod naive;
mod plays;
mod profiles;
mod reference;
mod schedule;
mod selection;
#[cfg(feature = "cli")]
mod service;
mod support;
