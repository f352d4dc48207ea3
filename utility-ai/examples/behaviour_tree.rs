//! A guard whose tree goes by score. It is told when a patrol or a fight is cut short.
#![expect(clippy::print_stdout, reason = "an example shows its result")]

use utility_ai::tree::{Condition, Node, ScoredSelector, Sequence, Status, Task};

struct Guard {
    tick: u32,
    health: f32,
    intruder_health: f32,
}

fn task(name: &'static str, work: fn(&mut Guard) -> Status) -> Task<Guard> {
    Task::new(work)
        .on_start(move |guard| println!("{:2}: starts to {name}", guard.tick))
        .on_end(move |guard, ending| println!("{:2}: {name}: {ending:?}", guard.tick))
}

fn fight(guard: &mut Guard) -> Status {
    guard.health -= 0.15;
    guard.intruder_health -= 0.125;
    if guard.intruder_health > 0.0 { Status::Running } else { Status::Success }
}

fn rest(guard: &mut Guard) -> Status {
    guard.health += 0.2;
    if guard.health < 0.9 { Status::Running } else { Status::Success }
}

fn main() {
    let sees_intruder = Condition::new(|guard: &Guard| guard.intruder_health > 0.0);
    let mut tree = ScoredSelector::new()
        .inertia(0.5)
        .child(|_| 0.2, task("patrol", |_| Status::Running))
        .child(|_| 0.5, Sequence::reactive().child(sees_intruder).child(task("fight", fight)))
        .child(|guard| 1.0 - guard.health, task("rest", rest));

    let mut guard = Guard { tick: 0, health: 1.0, intruder_health: 0.0 };
    while guard.tick < 20 {
        if guard.tick == 3 {
            guard.intruder_health = 1.0;
        }
        tree.tick(&mut guard);
        guard.tick += 1;
    }
    tree.stop(&mut guard);
}
