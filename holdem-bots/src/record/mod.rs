//! The one record of a played hand, whatever format it came from, and its PHH writer.

mod amount;
mod hand;
mod money;
mod phh;
mod reruns;
mod time;

pub use amount::{Amount, ParseAmountError};
pub use hand::{Bystander, CashOut, HandRecord, RecordedResults, ReplayError, Step};
pub use money::{Money, MoneyError, Unit};
pub use phh::{PhhError, PhhWriter};
pub use time::HandTime;
