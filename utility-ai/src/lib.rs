//! Game agents that decide by score, tied to no game engine.
