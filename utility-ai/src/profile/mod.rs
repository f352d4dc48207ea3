//! An agent as data, in the flat form that it is compiled to.

pub(crate) mod curve;
mod definition;
mod knob;
mod places;
pub(crate) mod program;

pub(crate) use definition::{ActionPlan, GroupPlan, Part, Picker, Source, TermPlan};
pub use definition::{InputInfo, Owner, Profile};
pub(crate) use knob::Place;
pub use knob::{Knob, KnobKind};
pub(crate) use places::Places;
