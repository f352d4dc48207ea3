//! One agent's decision, and a crowd's, over 12 actions with 6 values each.

use std::array;
use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use utility_ai::{Agent, Crowd, Instructions, Matrix, mmo};

const ACTIONS: usize = 12;
/// Enough different decisions that the branch predictor cannot learn their winners.
const SITUATIONS: usize = 1024;

type Situation = (Agent, [mmo::Values; ACTIONS]);

/// Agents of mixed roles and contexts, with random values.
fn situations(matrix: &Matrix, count: usize) -> Vec<Situation> {
    let roles: Vec<_> = matrix.roles().map(|(role, _)| role).collect();
    let contexts: Vec<_> = matrix.contexts().map(|(context, _)| context).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let situation = |id| {
        let agent = Agent::new(id as u64, roles[below(roles.len())], contexts[below(contexts.len())]);
        (agent, array::from_fn(|_| array::from_fn(|_| below(1001) as f32 / 1000.0)))
    };
    (0..count).map(situation).collect()
}

fn crowd_of(matrix: &Matrix, agents: usize) -> Crowd {
    let mut crowd = Crowd::new(matrix, ACTIONS).unwrap();
    for (agent, actions) in situations(matrix, agents) {
        let place = crowd.push(agent);
        for (action, values) in actions.iter().enumerate() {
            crowd.set_values(place, action, values).unwrap();
        }
    }
    crowd
}

fn one_agent(c: &mut Criterion) {
    let matrix = Matrix::mmo();
    let mut amplified = Matrix::mmo();
    amplified.settings_mut().amplify = true;
    let situations = situations(&matrix, SITUATIONS);
    let mut situations = situations.iter().cycle();
    let mut next = || black_box(situations.next().unwrap());

    let mut group = c.benchmark_group("one_agent");
    for (name, matrix) in [("best_of_12", &matrix), ("best_of_12_amplified", &amplified)] {
        group.bench_function(name, |b| {
            b.iter(|| {
                let (agent, actions) = next();
                black_box(matrix).scorer(agent).unwrap().best(actions.as_slice()).unwrap()
            });
        });
    }
    group.bench_function("best_among_12", |b| {
        b.iter(|| {
            let (agent, actions) = next();
            black_box(&matrix).scorer(agent).unwrap().best_among(actions, |action| action != 3).unwrap()
        });
    });
    group.bench_function("top_3_of_12", |b| {
        b.iter(|| {
            let (agent, actions) = next();
            black_box(&matrix).scorer(agent).unwrap().top(actions, 3).unwrap().last()
        });
    });
    group.finish();
}

fn crowds(c: &mut Criterion) {
    let matrix = Matrix::mmo();
    let mut group = c.benchmark_group("crowd");
    for agents in [500, 5_000, 50_000] {
        let mut crowd = crowd_of(&matrix, agents);
        group.throughput(Throughput::Elements(agents as u64));
        for instructions in Instructions::available() {
            crowd.set_instructions(instructions);
            group.bench_function(BenchmarkId::new(format!("{instructions:?}"), agents), |b| {
                b.iter(|| black_box(crowd.best(&matrix).unwrap()).len());
            });
        }
        #[cfg(feature = "parallel")]
        group.bench_function(BenchmarkId::new("parallel", agents), |b| {
            b.iter(|| black_box(crowd.par_best(&matrix).unwrap()).len());
        });
    }
    group.finish();
}

criterion_group!(benches, one_agent, crowds);
criterion_main!(benches);
