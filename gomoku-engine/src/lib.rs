//! Five-in-a-row rules and a fast alpha-beta opponent.
