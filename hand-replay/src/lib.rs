//! Read, check and review poker hand histories.
