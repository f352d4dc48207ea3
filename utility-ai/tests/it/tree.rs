//! Behaviour trees.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use utility_ai::Ending;
use utility_ai::tree::Status::{Failure, Running, Success};
use utility_ai::tree::{Condition, Node, ScoredSelector, Selector, Sequence, Status, Task};

use crate::allocation::allocations;

const TASKS: usize = 6;

/// Each task's score and next status, and what has happened to the tasks.
struct World {
    scores: [f32; TASKS],
    statuses: [Status; TASKS],
    enabled: bool,
    ticked: Vec<usize>,
    started: [u32; TASKS],
    ended: Vec<(usize, Ending)>,
}

fn world() -> World {
    let (ticked, ended) = (Vec::with_capacity(TASKS), Vec::with_capacity(TASKS));
    World { scores: [0.0; _], statuses: [Running; _], enabled: true, ticked, started: [0; _], ended }
}

fn task(id: usize) -> Task<World> {
    let work = move |world: &mut World| {
        world.ticked.push(id);
        world.statuses[id]
    };
    Task::new(work).on_start(move |world| world.started[id] += 1).on_end(move |world, how| world.ended.push((id, how)))
}

fn scored(ids: std::ops::Range<usize>) -> ScoredSelector<World> {
    let selector = ScoredSelector::new().enabled_when(|world: &World| world.enabled);
    ids.fold(selector, |selector, id| selector.child(move |world| world.scores[id], task(id)))
}

/// The status, the tasks that were ticked, and those that ended.
fn tick(tree: &mut impl Node<World>, world: &mut World) -> (Status, Vec<usize>, Vec<(usize, Ending)>) {
    (tree.tick(world), world.ticked.drain(..).collect(), world.ended.drain(..).collect())
}

#[test]
fn the_scored_selector_goes_down_the_scores_and_skips_those_at_or_below_0() {
    let (mut tree, mut world) = (scored(0..6), world());
    (world.scores, world.statuses) = ([0.001, 0.0, 5.0, f32::NAN, -1.0, 5.0], [Failure; _]);
    assert_eq!(allocations(|| tree.tick(&mut world)), 0);
    assert_eq!(world.ticked.drain(..).collect::<Vec<_>>(), [2, 5, 0]);
    assert_eq!(tick(&mut tree, &mut world).0, Failure);
    world.statuses[5] = Success;
    assert_eq!(tick(&mut tree, &mut world), (Success, vec![2, 5], vec![(2, Ending::Failed), (5, Ending::Finished)]));
    world.enabled = false;
    assert_eq!(tick(&mut tree, &mut world).1, [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_running_child_is_stopped_only_when_it_is_really_displaced() {
    let (mut tree, mut world) = (scored(0..2).inertia(0.5), world());
    world.scores[0] = 1.0;
    assert_eq!(tick(&mut tree, &mut world), (Running, vec![0], vec![]));
    world.scores[1] = 1.4;
    assert_eq!(tick(&mut tree, &mut world), (Running, vec![0], vec![]));
    (world.scores[1], world.statuses[1]) = (1.6, Failure);
    assert_eq!(tick(&mut tree, &mut world), (Running, vec![1, 0], vec![(1, Ending::Failed)]));
    world.statuses[1] = Running;
    assert_eq!(tick(&mut tree, &mut world), (Running, vec![1], vec![(0, Ending::Displaced)]));
    world.scores = [0.0; _];
    assert_eq!(tick(&mut tree, &mut world), (Failure, vec![], vec![(1, Ending::Displaced)]));
}

#[test]
fn a_sequence_resumes_and_a_reactive_one_checks_again() {
    for (sequence, after) in [
        (Sequence::new(), (Running, vec![1], vec![])),
        (Sequence::reactive(), (Failure, vec![], vec![(1, Ending::Displaced)])),
    ] {
        let (mut tree, mut world) =
            (sequence.child(Condition::new(|world: &World| world.enabled)).child(task(0)).child(task(1)), world());
        world.statuses[0] = Success;
        assert_eq!(tick(&mut tree, &mut world), (Running, vec![0, 1], vec![(0, Ending::Finished)]));
        world.enabled = false;
        assert_eq!(tick(&mut tree, &mut world), after);
    }
}

#[test]
fn the_ordered_selector_checks_earlier_children_on_every_tick() {
    let (mut tree, mut world) = (Selector::new().child(task(0)).child(task(1)), world());
    world.statuses[0] = Failure;
    assert_eq!(tick(&mut tree, &mut world).1, [0, 1]);
    world.statuses[0] = Success;
    assert_eq!(tick(&mut tree, &mut world), (Success, vec![0], vec![(0, Ending::Finished), (1, Ending::Displaced)]));
}

#[test]
fn each_started_task_is_told_exactly_once_that_it_ended() {
    let mut tree = ScoredSelector::new()
        .child(|world: &World| world.scores[0], Sequence::new().child(task(0)).child(scored(1..3)))
        .child(
            |world| world.scores[3],
            Selector::new().child(task(3)).child(Sequence::reactive().child(task(4)).child(task(5))),
        );
    let (mut random, mut world) = (Xoshiro256PlusPlus::seed_from_u64(3), world());
    let open = |world: &World| -> Vec<u32> {
        let ends = |id| world.ended.iter().filter(|ended| ended.0 == id).count() as u32;
        (0..TASKS).map(|id| world.started[id] - ends(id)).collect()
    };
    for _ in 0..2000 {
        world.scores = world.scores.map(|_| (random.next_u32() % 4) as f32);
        world.statuses = world.statuses.map(|_| [Success, Failure, Running][random.next_u32() as usize % 3]);
        world.enabled = random.next_u32() % 5 != 0;
        let status = tree.tick(&mut world);
        assert_eq!(open(&world).iter().sum::<u32>(), u32::from(status == Running));
    }
    tree.stop(&mut world);
    tree.stop(&mut world);
    assert_eq!(open(&world), [0; TASKS]);
    assert!((0..TASKS).all(|id| world.ended.contains(&(id, Ending::Displaced))));
}
