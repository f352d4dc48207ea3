//! Any TOML, through the `toml` crate. Its numbers are taken as written, and never pass through a float.

use holdem_bots::Amount;
use toml::de::{DeTable, DeValue};

use super::document::{Document, Value};
use crate::error::{HandError, excerpt};

pub(super) fn parse(text: &str, first_line: u64) -> Result<DeTable<'_>, HandError> {
    DeTable::parse(text).map(toml::Spanned::into_inner).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        let lines_before = text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        let cause = match text.get(span.start..).and_then(|rest| rest.lines().next()).map(str::trim_ascii) {
            _ if span.end >= text.trim_end().len() && error.message().contains("expected") => {
                format!("the hand is cut off or damaged at its end ({})", error.message())
            }
            Some("") | None => format!("not valid TOML: {}", error.message()),
            Some(culprit) => format!("not valid TOML at `{}`: {}", excerpt(culprit), error.message()),
        };
        HandError::Syntax { line: first_line + lines_before as u64, cause }
    })
}

pub(super) fn document<'a>(table: &'a DeTable<'_>) -> Document<'a> {
    let mut document = Document::new();
    for (key, value) in table {
        let value = if let DeValue::Array(items) = value.get_ref() {
            let start = document.list_start();
            for item in items {
                document.push_item(scalar(item.get_ref()));
            }
            document.list_since(start)
        } else {
            scalar(value.get_ref())
        };
        document.set(key.get_ref(), value);
    }
    document
}

fn scalar<'a>(value: &'a DeValue<'_>) -> Value<'a> {
    let known = match value {
        DeValue::String(text) => Some(Value::Text(text)),
        DeValue::Boolean(flag) => Some(Value::Flag(*flag)),
        DeValue::Integer(whole) => {
            i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| Value::Number(whole.into()))
        }
        DeValue::Float(float) if matches!(float.as_str(), "inf" | "+inf") => Some(Value::Infinite),
        DeValue::Float(float) => exact(float.as_str()).map(Value::Number),
        DeValue::Datetime(moment) => {
            let time = moment.time.filter(|_| moment.date.is_none());
            time.map(|time| Value::Clock([time.hour, time.minute, time.second.unwrap_or(0)]))
        }
        DeValue::Array(_) | DeValue::Table(_) => None,
    };
    known.unwrap_or(Value::Other)
}

/// A decimal number, with or without an exponent.
pub(in crate::read) fn exact(text: &str) -> Option<Amount> {
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else { return text.parse().ok() };
    let mantissa: Amount = mantissa.parse().ok()?;
    let digits = mantissa.in_steps(mantissa.decimals())?;
    let decimals = i64::from(mantissa.decimals()) - i64::from(exponent.parse::<i16>().ok()?);
    match u8::try_from(decimals) {
        Ok(decimals) => (decimals <= Amount::MAX_DECIMALS).then(|| Amount::new(digits, decimals)),
        Err(_) => Amount::from(digits).in_steps((-decimals).try_into().ok()?).map(Amount::from),
    }
}
