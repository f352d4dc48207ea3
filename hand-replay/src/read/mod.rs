//! Reading files of hands, one hand at a time.

mod phh;
mod text;

use std::io::Read;

use holdem_bots::HandRecord;

use crate::error::{HandError, ReadError};

/// The most text that one hand may take. A real one takes about a thousandth of it.
pub const MAX_HAND_BYTES: usize = 1 << 20;

/// How much of an overlong hand is passed over in search of the next, before the file is given up.
pub(crate) const MAX_SKIPPED_BYTES: usize = 32 << 20;

/// One hand of a file, whether or not it could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// What the file calls it: its table key in a `.phhs`; in a `.phh` its id, or `1` if it has none.
    pub key: String,
    /// The line on which it begins, from 1.
    pub line: u64,
    /// The hand as recorded, not yet checked; or why it cannot be read.
    pub hand: Result<HandRecord, HandError>,
}

/// The hands of a `.phh` or `.phhs` file, in file order and in bounded memory.
///
/// The text may be UTF-8, Windows-1252, or UTF-16 with a byte order mark, with any line ends. A hand that cannot be
/// read is an [`Entry`] like any other. A [`ReadError`] is the last item.
#[derive(Debug)]
pub struct HandReader<R> {
    hands: phh::Splitter<text::TextReader<R>>,
    has_failed: bool,
}

impl<R: Read> HandReader<R> {
    /// Reads from `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self { hands: phh::Splitter::new(text::TextReader::new(source)), has_failed: false }
    }
}

impl<R: Read> Iterator for HandReader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let next = self.hands.next_hand().map(|raw| raw.as_ref().map(phh::read));
        self.has_failed = next.is_err();
        next.transpose()
    }
}

/// The one hand that `text` holds, as the body of a `.phh` file.
///
/// # Errors
/// Why it cannot be read.
pub fn parse_phh(text: &str) -> Result<HandRecord, HandError> {
    if text.len() > MAX_HAND_BYTES {
        return Err(HandError::TooLong);
    }
    phh::parse(text.trim_start_matches('\u{feff}'), 1, &mut None)
}
