//! The generator, whole games, the schedule and start-up. With `REFERENCE_DATA` set, also the reference positions.

use std::hint::black_box;
use std::path::Path;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use scrabble_robot::jiff::Timestamp;
use scrabble_robot::{Cgp, Game, Generator, Lexicon, Move, Position, Profile, Rack, Rules, Schedule, WordList, Zone};

const GAMES: i64 = 8;

/// Plays the top score on both sides, and shows each position to `watch`.
fn top_score_game(mut game: Game, generator: &mut Generator, mut watch: impl FnMut(&Position, Rack)) -> Game {
    while game.outcome().is_none() {
        let (position, rack) = (game.position(), game.rack(game.to_move()));
        watch(position, rack);
        game.apply(generator.best(position, rack).map_or(Move::Pass, |best| Move::Play(best.play))).unwrap();
    }
    game
}

fn score_sum(generator: &mut Generator, position: &Position, rack: Rack) -> i32 {
    let mut sum = 0;
    generator.for_each(position, rack, |play| sum += black_box(play).score);
    sum
}

/// Throughput is in positions.
fn positions(criterion: &mut Criterion, name: &str, positions: &[(Position, Rack)]) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(positions.len() as u64)).sample_size(20);
    let mut generator = Generator::new();
    let mut bench = |name, work: fn(&mut Generator, &Position, Rack) -> i32| {
        group.bench_function(name, |b| {
            b.iter(|| positions.iter().map(|(position, rack)| work(&mut generator, position, *rack)).sum::<i32>());
        });
    };
    bench("all_plays", score_sum);
    bench("all_plays_with_fresh_cross_checks", |generator, position, rack| {
        score_sum(generator, &Position::new(position.board().clone(), position.lexicon()).unwrap(), rack)
    });
    bench("all_plays_ranked", |generator, position, rack| black_box(generator.plays(position, rack)).len() as i32);
    bench("best_play", |generator, position, rack| generator.best(position, rack).map_or(0, |best| best.score));
}

fn self_play(criterion: &mut Criterion) {
    let (rules, lexicon, mut generator) = (Rules::english(), Lexicon::english(), Generator::new());
    let games = || (0..GAMES).map(|seed| Game::new(&rules, &lexicon, seed).unwrap());
    let mut seen = Vec::new();
    for game in games() {
        top_score_game(game, &mut generator, |position, rack| seen.push((position.clone(), rack)));
    }
    positions(criterion, "scrabble/self_play", &seen);

    let mut group = criterion.benchmark_group("scrabble/games");
    group.throughput(Throughput::Elements(GAMES as u64)).sample_size(20).bench_function("top_score", |b| {
        b.iter(|| games().map(|game| top_score_game(game, &mut generator, |_, _| ()).turns().len()).sum::<usize>());
    });
}

fn reference(criterion: &mut Criterion) {
    let Some(folder) = std::env::var_os("REFERENCE_DATA") else { return };
    let read = |name| std::fs::read_to_string(Path::new(&folder).join("scrabble").join(name)).unwrap();
    let rules = Rules::english();
    let lexicon = Lexicon::build(&WordList::parse(read("enable1.txt").as_bytes(), &rules).unwrap());
    let load = |line| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let cgp = Cgp::parse(case["cgp"].as_str().unwrap(), &rules).unwrap();
        (Position::new(cgp.board, &lexicon).unwrap(), cgp.racks[0])
    };
    positions(criterion, "scrabble/reference", &read("movegen.jsonl").lines().map(load).collect::<Vec<_>>());
}

fn robot(criterion: &mut Criterion) {
    let schedule = Schedule::new(&Profile::classic(), 7, Zone::or_utc("Europe/Berlin"));
    let night: Timestamp = "2025-03-29T23:30:00Z".parse().unwrap();
    criterion.bench_function("scrabble/next_move_at", |b| b.iter(|| schedule.next_move_at(black_box(12), night, &[])));
    criterion.bench_function("scrabble/first_answer", |b| {
        b.iter(|| {
            let game = Game::new(&Rules::english(), &Lexicon::english(), black_box(1)).unwrap();
            Generator::new().best(game.position(), game.rack(game.to_move()))
        });
    });
}

criterion_group!(benches, self_play, reference, robot);
criterion_main!(benches);
