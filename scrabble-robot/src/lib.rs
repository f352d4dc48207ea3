//! A word-game move generator and a robot that plays at a person's pace.
