//! The protocol's commands, and the points and lists that they carry.

use crate::types::{MAX_SIZE, MIN_SIZE, Point, quoted};

/// Why a command cannot be obeyed. It is sent after `ERROR`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Refusal(pub(super) String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub(super) fn refuse<T>(cause: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(cause.into()))
}

/// A command's first word. `STOP` and `END` never get past the thread that reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    About,
    Info,
    Start,
    RectStart,
    Restart,
    Begin,
    Turn,
    Play,
    TakeBack,
    /// A command whose lines run up to `DONE`.
    Open(ListKind),
    Done,
    BestMoves,
    ShowForbidden,
    ShowInfo,
    ShowTableUse,
    ClearTable,
    UnblockAll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ListKind {
    Board,
    QuietBoard,
    Swap2,
    Block,
    Unblock,
}

impl Verb {
    pub(super) fn named(word: &str) -> Option<Self> {
        Some(match word.to_ascii_uppercase().as_str() {
            "ABOUT" => Self::About,
            "INFO" => Self::Info,
            "START" => Self::Start,
            "RECTSTART" => Self::RectStart,
            "RESTART" => Self::Restart,
            "BEGIN" => Self::Begin,
            "TURN" => Self::Turn,
            "PLAY" => Self::Play,
            "TAKEBACK" => Self::TakeBack,
            "BOARD" => Self::Open(ListKind::Board),
            "YXBOARD" => Self::Open(ListKind::QuietBoard),
            "SWAP2BOARD" => Self::Open(ListKind::Swap2),
            "YXBLOCK" => Self::Open(ListKind::Block),
            "YXBLOCKUNDO" => Self::Open(ListKind::Unblock),
            "YXBLOCKRESET" => Self::UnblockAll,
            "DONE" => Self::Done,
            "YXNBEST" => Self::BestMoves,
            "YXSHOWFORBID" => Self::ShowForbidden,
            "YXSHOWINFO" => Self::ShowInfo,
            "YXSHOWHASHUSAGE" => Self::ShowTableUse,
            "YXHASHCLEAR" => Self::ClearTable,
            _ => return None,
        })
    }
}

/// The first word of `text`, and the rest.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

pub(super) fn size(text: &str) -> Result<u8, Refusal> {
    let size = text.trim().parse().ok().filter(|size| (MIN_SIZE..=MAX_SIZE).contains(size));
    size.ok_or_else(|| {
        Refusal(format!("size {} is not supported: sizes run from {MIN_SIZE} to {MAX_SIZE}", quoted(text)))
    })
}

pub(super) fn square_size(text: &str) -> Result<u8, Refusal> {
    match text.split_once(',') {
        Some((width, height)) if width.trim() == height.trim() => size(width),
        _ => refuse(format!("a board of {} is not supported: it must be square", quoted(text))),
    }
}

pub(super) fn move_count(text: &str) -> Result<u8, Refusal> {
    let count = text.parse::<u32>().ok().filter(|&count| count > 0).map(|count| count.min(u8::MAX.into()) as u8);
    count.ok_or_else(|| Refusal(format!("{} is not a number of moves, from 1", quoted(text))))
}

/// Whose a stone in a `BOARD` list is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Brain,
    Opponent,
}

/// The entries of a list that is still open.
#[derive(Debug)]
pub(super) struct List {
    pub(super) kind: ListKind,
    entries: Vec<String>,
    fault: Option<Refusal>,
}

impl List {
    /// Twice what the largest board holds.
    const MAX_ENTRIES: usize = 1_000;
    const MAX_ENTRY_CHARS: usize = 32;

    pub(super) fn new(kind: ListKind) -> Self {
        Self { kind, entries: Vec::new(), fault: None }
    }

    /// Takes a line of entries, and returns whether it ends with `DONE`.
    pub(super) fn extend(&mut self, line: &str) -> bool {
        let line = line.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        for entry in line.split_whitespace() {
            if Verb::named(entry) == Some(Verb::Done) {
                return true;
            }
            if self.entries.len() < Self::MAX_ENTRIES {
                self.entries.push(entry.chars().take(Self::MAX_ENTRY_CHARS).collect());
            } else {
                self.spoil(Refusal(format!("the list is longer than the limit of {} entries", Self::MAX_ENTRIES)));
            }
        }
        false
    }

    /// Makes the list fail at its `DONE`, where the manager expects an answer.
    pub(super) fn spoil(&mut self, fault: Refusal) {
        self.fault.get_or_insert(fault);
    }

    fn parsed<T>(&self, parse: impl Fn(&str) -> Result<T, Refusal>) -> Result<Vec<T>, Refusal> {
        self.fault.clone().map_or_else(|| self.entries.iter().map(|entry| parse(entry)).collect(), Err)
    }

    pub(super) fn points(&self) -> Result<Vec<Point>, Refusal> {
        self.parsed(|entry| Ok(entry.parse()?))
    }

    pub(super) fn stones(&self) -> Result<Vec<(Point, Owner)>, Refusal> {
        self.parsed(|entry| match entry.rsplit_once(',').filter(|(point, _)| point.contains(',')) {
            Some((point, "1")) => Ok((point.parse()?, Owner::Brain)),
            Some((point, "2")) => Ok((point.parse()?, Owner::Opponent)),
            _ => refuse(format!("{} is not a stone: write x,y,1 for own or x,y,2 for the opponent's", quoted(entry))),
        })
    }
}
