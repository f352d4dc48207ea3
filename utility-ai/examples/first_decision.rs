//! Ten lines to a first decision.
#![expect(clippy::print_stdout, reason = "an example shows its result")]

use utility_ai::{Profile, Situation};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mage = Profile::shipped("arcane_mage")?;
    let mut situation = Situation::new();
    situation.set(mage.input("charges")?, 4.0).set(mage.input("mana")?, 60.0);
    let decision = mage.decide(&mage.mind(1), &situation, 0)?.ok_or("nothing to do")?;
    println!("{} scores {:.1}", mage.action_name(decision.action).unwrap_or_default(), decision.score);
    Ok(())
}
