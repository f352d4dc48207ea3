#![doc = include_str!("../README.md")]

mod check;
mod error;
mod read;
mod review;
mod row;
mod show;

pub use check::{Checked, check};
pub use error::{HandError, ReadError};
pub use read::{Entry, HandReader, MAX_HAND_BYTES, parse_phh};
pub use review::{Agreement, Choice, Review, Tally, choices};
pub use row::CheckRow;
pub use show::{Frame, Walkthrough};
