//! No-limit hold'em: cards, equity, table rules and configurable bots.
