//! Checks a bot's config, and prints it with every key, its value and its meaning.
//!
//! `cargo run -p holdem-bots --example print_config -- cash_nl_g48_live`

use std::io::{Write, stderr, stdout};
use std::process::ExitCode;

use holdem_bots::{BotConfig, Registry};

fn main() -> ExitCode {
    let bot = std::env::args_os().nth(1).unwrap_or_else(|| "cash_nl_g48_live".into());
    // A closed pipe is no fault of the config's, so what becomes of the writes is ignored.
    match BotConfig::load(bot, &Registry::new()) {
        Ok(config) => {
            let _ = write!(stdout(), "{config}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            let _ = writeln!(stderr(), "{error}");
            ExitCode::from(2)
        }
    }
}
