//! Bots: their configs, their tree, their observer and their play.

mod baselines;
mod config;
mod legality;
mod observer;
mod postflop;
mod preflop;
mod ranges;
mod support;
mod voting;
