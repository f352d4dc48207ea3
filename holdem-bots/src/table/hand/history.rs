//! A public hand as the list of events that made it, which is also how it is serialised.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use super::{PublicHand, Reveal};
use crate::table::{Event, HandSetup, Street};

impl PublicHand {
    /// Every public event so far. Applying them to a new hand with the same setup gives this hand.
    pub fn events(&self) -> Vec<Event> {
        let mut events = Vec::with_capacity(self.actions.len() + self.reveals.len() + Street::ALL.len());
        let mut dealt = 0;
        for street in Street::ALL.into_iter().take_while(|&street| street <= self.street()) {
            let cards = &self.board.cards()[dealt..street.board_len()];
            dealt += cards.len();
            if !cards.is_empty() {
                events.push(Event::DealBoard(cards.iter().copied().collect()));
            }
            let actions = self.actions_on(street).iter();
            events.extend(actions.map(|played| Event::Act { seat: played.seat, action: played.action() }));
            events.extend(self.reveals.iter().filter(|reveal| reveal.street == street).map(Reveal::event));
        }
        events
    }
}

impl Reveal {
    fn event(&self) -> Event {
        let seat = self.seat;
        self.cards.map_or(Event::Muck { seat }, |cards| Event::Show { seat, cards })
    }
}

impl Serialize for PublicHand {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut history = serializer.serialize_struct("History", 2)?;
        history.serialize_field("setup", &self.setup)?;
        history.serialize_field("events", &self.events())?;
        history.end()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct History {
    setup: HandSetup,
    events: Vec<Event>,
}

impl TryFrom<History> for PublicHand {
    type Error = String;

    fn try_from(history: History) -> Result<Self, String> {
        let mut hand = Self::new(history.setup).map_err(|error| error.to_string())?;
        for (index, event) in history.events.iter().enumerate() {
            hand.apply(event).map_err(|error| format!("event {index}: {error}"))?;
        }
        Ok(hand)
    }
}
