//! One agent's decision, and a crowd's, over 12 actions: from given values, and from the `arcane_mage` profile.

use std::array;
use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use utility_ai::{Agent, Crowd, Input, Instructions, Matrix, Mind, Profile, Senses, mmo, senses_from_fn};

const ACTIONS: usize = 12;
/// Enough different decisions that the branch predictor cannot learn their winners.
const SITUATIONS: usize = 1024;

/// The tick at which mages are timed, after a decision on each tick before.
const MAGE_TICK: u64 = 4;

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

/// Charges, mana, health, enemies and Clearcasting.
type Mage = [f32; 5];

fn senses(mages: &[Mage]) -> impl Senses {
    const CHARGES: Input = Input::named("charges");
    const MANA: Input = Input::named("mana");
    const HEALTH: Input = Input::named("health");
    const ENEMIES: Input = Input::named("enemies");
    const CLEARCASTING: Input = Input::named("clearcasting");

    senses_from_fn(|input, agent| {
        let column = [CHARGES, MANA, HEALTH, ENEMIES, CLEARCASTING].iter().position(|&known| known == input)?;
        Some(mages[agent.id() as usize][column])
    })
}

/// Mages in mixed contexts and random states, each partway through an action and with cooldowns running.
fn mages(profile: &Profile, count: u64) -> (Vec<Mind>, Vec<Mage>) {
    let contexts: Vec<_> = profile.matrix().contexts().map(|(context, _)| context).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut minds: Vec<_> = (0..count).map(|id| profile.mind(id)).collect();
    for mind in &mut minds {
        mind.agent.set_context(contexts[random.next_u32() as usize % contexts.len()]);
    }
    let mut states = || -> Vec<Mage> {
        (0..count).map(|_| [5, 101, 101, 6, 2].map(|limit| (random.next_u32() % limit) as f32)).collect()
    };
    for tick in 0..MAGE_TICK {
        let states = states();
        for mind in &mut minds {
            let decision = profile.decide(mind, senses(&states), tick).unwrap().unwrap();
            mind.memory.start(&decision, tick);
        }
    }
    (minds, states())
}

fn profiles(c: &mut Criterion) {
    let profile = Profile::shipped("arcane_mage").unwrap();
    let mut group = c.benchmark_group("mages");
    let (minds, states) = mages(&profile, SITUATIONS as u64);
    let mut minds = minds.iter().cycle();
    group.bench_function("one", |b| {
        b.iter(|| profile.decide(black_box(minds.next().unwrap()), senses(&states), MAGE_TICK).unwrap());
    });
    for agents in [5_000, 50_000] {
        let ((minds, states), mut decisions) = (mages(&profile, agents), Vec::new());
        group.throughput(Throughput::Elements(agents));
        group.bench_function(BenchmarkId::new("crowd", agents), |b| {
            b.iter(|| profile.decide_all(&minds, senses(&states), MAGE_TICK, black_box(&mut decisions)).unwrap());
        });
        #[cfg(feature = "parallel")]
        group.bench_function(BenchmarkId::new("parallel", agents), |b| {
            b.iter(|| {
                profile.par_decide_all(&minds, || senses(&states), MAGE_TICK, black_box(&mut decisions)).unwrap();
            });
        });
    }
    group.finish();
}

criterion_group!(benches, one_agent, crowds, profiles);
criterion_main!(benches);
