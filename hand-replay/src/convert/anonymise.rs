//! Taking out of a hand all that says who played it, where and when.

use std::collections::HashMap;

use holdem_bots::{HandRecord, HandTime, PlayerId};

use crate::identity::Fingerprint;

/// Gives players and hands new names that hold through a run of hands.
///
/// The first hero becomes `Hero`, and the others `Player1`, `Player2` and so on. Hands are numbered from 1, and a
/// duplicate gets the number that it had before. The site, table, event, time and comments go. Without its time, a hand
/// from two players' files no longer has one [`Fingerprint`], so drop such duplicates first.
#[derive(Clone, Debug, Default)]
pub struct Anonymiser {
    names: HashMap<PlayerId, PlayerId>,
    numbers: HashMap<Fingerprint, u64>,
    has_hero: bool,
}

impl Anonymiser {
    /// Makes `hand` anonymous. `key` is what its file calls it.
    pub fn apply(&mut self, hand: &mut HandRecord, key: &str) {
        let next = self.numbers.len() as u64 + 1;
        let print = hand.replay().ok().map(|table| Fingerprint::new(hand, &table, key));
        hand.setup.id = print.map(|print| (*self.numbers.entry(print).or_insert(next)).into());
        for (seat, player) in hand.setup.players.iter_mut().enumerate() {
            player.id = self.rename(&player.id, hand.hero == Some(seat));
        }
        for bystander in &mut hand.bystanders {
            bystander.id = self.rename(&bystander.id, false);
        }
        (hand.site, hand.event, hand.table_name, hand.time) = (None, None, None, HandTime::default());
        hand.steps.retain_mut(|step| {
            step.comment = None;
            step.event.is_some()
        });
    }

    fn rename(&mut self, name: &PlayerId, is_hero: bool) -> PlayerId {
        let number = self.names.len() + usize::from(!self.has_hero);
        let fresh = || {
            let is_first_hero = is_hero && !std::mem::replace(&mut self.has_hero, true);
            if is_first_hero { "Hero".into() } else { format!("Player{number}").into() }
        };
        self.names.entry(name.clone()).or_insert_with(fresh).clone()
    }
}
