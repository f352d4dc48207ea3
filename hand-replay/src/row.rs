//! One hand's line in the report of a check.

use std::fmt::{self, Write as _};

use holdem_bots::{Amount, HandRecord, Settlement};

use crate::check::{Checked, check};
use crate::error::HandError;
use crate::read::Entry;

/// The verdict on one hand of a file. It displays as a line for people.
#[derive(Clone, Debug)]
pub struct CheckRow<'a> {
    file: &'a str,
    entry: &'a Entry,
    verdict: Result<(&'a HandRecord, Checked), HandError>,
}

impl<'a> CheckRow<'a> {
    /// Checks `entry`, which came from `file`.
    pub fn new(file: &'a str, entry: &'a Entry) -> Self {
        let verdict = entry.hand.as_ref().map_err(Clone::clone).and_then(|hand| Ok((hand, check(hand)?)));
        Self { file, entry, verdict }
    }

    /// What the hand comes to.
    ///
    /// # Errors
    /// Why it is refused.
    pub fn verdict(&self) -> Result<&Checked, &HandError> {
        self.verdict.as_ref().map(|(_, checked)| checked)
    }

    /// Appends the row to `out` as a JSON object on one line, with no line end. Amounts are exact JSON numbers.
    pub fn write_json(&self, out: &mut String) {
        out.push_str("{\"file\":");
        push_string(out, self.file);
        out.push_str(",\"hand\":");
        push_string(out, &self.entry.key);
        out.push_str(",\"line\":");
        Amount::from(self.entry.line as i64).push_to(out);
        match &self.verdict {
            Ok((hand, Checked { result: Ok(result), unstated_rake })) => {
                out.push_str(",\"ok\":true");
                push_result(out, hand, result);
                if let Some(rake) = unstated_rake {
                    out.push_str(",\"unstated_rake\":");
                    rake.push_to(out);
                }
            }
            Ok((_, Checked { result: Err(undecided), .. })) => {
                out.push_str(",\"ok\":true,\"finishing_stacks\":null,\"net\":null,\"rake\":null,\"unfinished\":");
                push_string(out, &undecided.to_string());
            }
            Err(error) => {
                out.push_str(",\"ok\":false,\"error\":");
                push_string(out, &error.to_string());
                out.push_str(",\"action_index\":");
                push_number(out, error.action_index().map(|index| Amount::from(index as i64)));
            }
        }
        out.push('}');
    }
}

fn push_result(out: &mut String, hand: &HandRecord, result: &Settlement) {
    out.push_str(",\"finishing_stacks\":");
    for (seat, &stack) in result.finishing_stacks().iter().enumerate() {
        out.push(if seat == 0 { '[' } else { ',' });
        push_number(out, hand.is_stack_known(seat).then(|| hand.amount(stack)));
    }
    out.push_str("],\"net\":");
    for (seat, (player, &net)) in hand.setup.players.iter().zip(result.net()).enumerate() {
        out.push(if seat == 0 { '{' } else { ',' });
        push_string(out, player.id.as_str());
        out.push(':');
        hand.signed_amount(net).push_to(out);
    }
    out.push_str("},\"rake\":");
    hand.amount(result.rake()).push_to(out);
}

#[inline]
fn push_number(out: &mut String, number: Option<Amount>) {
    match number {
        Some(number) => number.push_to(out),
        None => out.push_str("null"),
    }
}

fn push_string(out: &mut String, text: &str) {
    out.push('"');
    if text.bytes().all(|byte| byte >= b' ' && byte != b'"' && byte != b'\\') {
        out.push_str(text);
    } else {
        for symbol in text.chars() {
            match symbol {
                '"' | '\\' => out.extend(['\\', symbol]),
                ..' ' => write!(out, "\\u{:04x}", u32::from(symbol)).expect("a string takes any text"),
                _ => out.push(symbol),
            }
        }
    }
    out.push('"');
}

impl fmt::Display for CheckRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: hand {}: ", self.file, self.entry.line, self.entry.key)?;
        match &self.verdict {
            Err(error) => write!(f, "REFUSED: {error}"),
            Ok((_, Checked { result: Err(undecided), .. })) => write!(f, "ok, but unfinished: {undecided}"),
            Ok((hand, Checked { result: Ok(result), unstated_rake })) => {
                let places = usize::from(hand.decimals);
                f.write_str("ok")?;
                let changes = hand.setup.players.iter().zip(result.net()).filter(|&(_, &net)| net != 0);
                for (index, (player, &net)) in changes.enumerate() {
                    let separator = if index == 0 { ':' } else { ',' };
                    write!(f, "{separator} {} {:+.places$}", player.id, hand.signed_amount(net))?;
                }
                if result.rake() > 0 {
                    write!(f, "; rake {:.places$}", hand.amount(result.rake()))?;
                }
                unstated_rake.map_or(Ok(()), |rake| write!(f, "; before a rake of {rake:.places$}"))
            }
        }
    }
}
