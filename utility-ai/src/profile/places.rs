use super::Profile;
use crate::model::Action;

/// So sparse that the first slot tried is nearly always the right one.
const SLOTS: usize = 4 * Profile::MAX_ACTIONS;
const EMPTY: u16 = u16::MAX;

/// From an action's id to its place in a profile. Every cooldown of every agent is looked up here on every decision.
#[derive(Clone, Debug)]
pub(crate) struct Places(Box<[u16; SLOTS]>);

impl Places {
    pub(crate) fn new(actions: &[Action]) -> Self {
        let mut slots = Box::new([EMPTY; SLOTS]);
        for (place, &action) in actions.iter().enumerate() {
            if let Some(slot) = probes(action).find(|&slot| slots[slot] == EMPTY) {
                slots[slot] = place as u16;
            }
        }
        Self(slots)
    }

    /// `actions` is the list that it was made from.
    #[inline]
    pub(crate) fn find(&self, action: Action, actions: &[Action]) -> Option<usize> {
        let places = probes(action).map(|slot| self.0[slot]).take_while(|&place| place != EMPTY);
        places.map(usize::from).find(|&place| actions[place] == action)
    }
}

#[inline]
fn probes(action: Action) -> impl Iterator<Item = usize> {
    (0..SLOTS).map(move |step| action.bits().wrapping_add(step) % SLOTS)
}
