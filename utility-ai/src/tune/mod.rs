//! Fitting a profile's [knobs](crate::Profile::knobs) to a goal: your own simulation, or a log of a person's choices.
//!
//! ```
//! use utility_ai::tune::{Goal, Tuner};
//! use utility_ai::{Input, Profile, Situation};
//!
//! /// Flee below a quarter of full health, and not above.
//! struct FleeLate;
//!
//! impl Goal for FleeLate {
//!     fn trial(&self, profile: &Profile, seed: u64) -> f64 {
//!         let health = (seed % 100) as f32;
//!         let mut situation = Situation::new();
//!         situation.set(Input::named("health"), health);
//!         let decision = profile.decide(&profile.mind(1), &situation, 0).ok().flatten();
//!         let fled = decision.and_then(|decision| profile.action_name(decision.action)) == Some("Flee");
//!         f64::from(fled == (health < 25.0))
//!     }
//! }
//!
//! let profile = Profile::from_toml(
//!     "version = 1
//!      categories = { Safety = 100, Duty = 30 }
//!      inputs.health = { max = 100 }
//!      actions.Patrol.Duty = 1
//!      actions.Flee.Safety = { input = 'health', from = 100, to = 0 }",
//! )?;
//! let tuned = Tuner::default().run(&profile, &FleeLate, |_| ())?;
//! assert!(tuned.held_out.first.mean < 0.6 && tuned.held_out.second.mean > 0.95);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod estimate;
mod goal;
mod strategy;
mod tuner;

pub use estimate::{Comparison, Estimate};
pub use goal::{Agreement, Goal};
pub use tuner::{TuneError, Tuned, Tuner};

/// `work` for each of `items`, in order, on `rayon`'s threads if there are any.
pub(crate) fn map_all<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "parallel")]
    use rayon::prelude::*;

    #[cfg(feature = "parallel")]
    let items = items.par_iter();
    #[cfg(not(feature = "parallel"))]
    let items = items.iter();
    items.map(work).collect()
}
