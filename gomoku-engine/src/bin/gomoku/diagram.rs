//! The board as text.

use std::io::{self, Write};

use gomoku_engine::{Colour, Game, Point, Turn};

pub(crate) const fn symbol(colour: Colour) -> char {
    match colour {
        Colour::Black => 'X',
        Colour::White => 'O',
    }
}

/// The points in letter form, with spaces between them.
pub(crate) fn labels(game: &Game, points: &[Point]) -> String {
    points.iter().map(|&point| game.notation().label(point)).collect::<Vec<_>>().join(" ")
}

/// Draws the board, with the last move in brackets, and says where the game stands.
pub(crate) fn draw(game: &Game, out: &mut impl Write) -> io::Result<()> {
    let size = game.size();
    let last = game.actions().last().and_then(|action| action.point());
    let forbidden: Vec<Point> = game.forbidden_points().collect();
    let letters: String = game.notation().columns().flat_map(|letter| [' ', letter]).collect();

    writeln!(out, "   {letters}")?;
    for y in 0..size {
        let mut row = vec![' '; 2 * usize::from(size) + 1];
        for x in 0..size {
            let (point, at) = (Point::new(x, y), 2 * usize::from(x) + 1);
            row[at] = game.stone(point).map_or(if forbidden.contains(&point) { '*' } else { '.' }, symbol);
            if last == Some(point) {
                (row[at - 1], row[at + 1]) = ('[', ']');
            }
        }
        writeln!(out, "{:>2} {} {}", size - y, String::from_iter(row), size - y)?;
    }
    writeln!(out, "   {letters}")?;

    let captures = game.captures();
    if game.rules().has_captures() {
        writeln!(out, "Pairs taken: black (X) {}, white (O) {}.", captures.black, captures.white)?;
    }
    if !forbidden.is_empty() {
        writeln!(out, "Forbidden (*): {}.", labels(game, &forbidden))?;
    }
    if !game.answers().is_empty() {
        writeln!(out, "The five wins unless it is answered at: {}.", labels(game, game.answers()))?;
    }
    let (seat, colour) = (game.to_act(), game.to_move());
    match (game.outcome(), game.turn()) {
        (Some(outcome), _) => writeln!(out, "Result: {outcome}."),
        (None, Turn::Propose { stones_left }) => {
            writeln!(out, "The {seat} player places the opening stones: {stones_left} to go, {colour} next.")
        }
        (None, Turn::Choose { may_defer }) => {
            let other_way = if may_defer { ", or `defer` to place two more stones" } else { "" };
            writeln!(out, "The {seat} player chooses `black` or `white`{other_way}. White moves next.")
        }
        (None, _) => writeln!(out, "To move: {colour} ({}).", symbol(colour)),
    }
}
