-- Each distinct profile and rules file, once.
CREATE TABLE texts (
    id INTEGER PRIMARY KEY,
    toml TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE lexicons (
    digest TEXT NOT NULL PRIMARY KEY,
    graph BLOB NOT NULL
) STRICT;

CREATE TABLE games (
    id TEXT NOT NULL PRIMARY KEY,
    seed INTEGER NOT NULL,
    started TEXT NOT NULL,
    zone TEXT NOT NULL,
    first TEXT NOT NULL,
    profile INTEGER NOT NULL,
    rules INTEGER,
    words TEXT,
    -- The count of its entries.
    revision INTEGER NOT NULL DEFAULT 0,
    wake_second INTEGER,
    wake_nanosecond INTEGER,
    set_aside TEXT
) STRICT, WITHOUT ROWID;

CREATE INDEX games_by_wake ON games (wake_second, wake_nanosecond) WHERE wake_second IS NOT NULL;
CREATE INDEX games_set_aside ON games (set_aside) WHERE set_aside IS NOT NULL;

CREATE TABLE entries (
    cursor INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    -- Its place in the game's log, from 0.
    number INTEGER NOT NULL,
    at TEXT NOT NULL,
    side TEXT NOT NULL,
    kind TEXT NOT NULL,
    move TEXT,
    score INTEGER,
    ends_game INTEGER NOT NULL,
    UNIQUE (game, number)
) STRICT;
