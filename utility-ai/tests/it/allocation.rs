//! Scoring does not allocate, and agents are small.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use utility_ai::{Agent, Crowd, Instructions, Matrix, ScoreCache, mmo};

use crate::support::MAGE;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call goes on unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `pointer` came from `System`, with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub(crate) fn allocations<T>(work: impl FnOnce() -> T) -> usize {
    let before = ALLOCATIONS.get();
    black_box(work());
    ALLOCATIONS.get() - before
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocations(|| vec![1_u8; 100]), 1);
}

#[test]
fn an_agent_takes_16_bytes() {
    assert_eq!(size_of::<Agent>(), 16);
}

#[test]
fn scoring_does_not_allocate() {
    let actions: Vec<mmo::Values> = (0..40).map(|action| [action as f32 / 40.0; 6]).collect();
    for (amplify, rollout_percent) in [(false, 100), (true, 100), (false, 0)] {
        let mut matrix = Matrix::mmo();
        matrix.settings_mut().amplify = amplify;
        matrix.settings_mut().rollout_percent = rollout_percent;
        let mut agent = MAGE;
        agent.set_encounter(Some(matrix.add_phase("Dragon", "Airborne").unwrap()));
        let mut cache = ScoreCache::new(actions.len(), 5).unwrap();
        let mut crowd = Crowd::new(&matrix, actions.len()).unwrap();
        let column = [0.5; 37].map(|value| {
            crowd.push(agent);
            value
        });

        let count = allocations(|| {
            agent.set_role(mmo::HEALER);
            agent.set_context(mmo::Facts::default().context());
            let scorer = matrix.scorer(&agent).unwrap();
            black_box(scorer.score(&actions[1]).unwrap());
            black_box(scorer.scores(&actions).unwrap().sum::<f32>());
            black_box(scorer.best(&actions).unwrap());
            black_box(scorer.best_among(&actions, |action| action % 2 == 0).unwrap());
            assert_eq!(scorer.top(&actions, 35).unwrap().count(), 35);
            black_box(scorer.breakdown("Heal", &actions[2]).unwrap());
            black_box(scorer.score(&[0.5]).unwrap_err());
            black_box(cache.score(&scorer, 3, 0, || actions[3]).unwrap());
            crowd.set_column(4, mmo::DAMAGE, &column).unwrap();
            crowd.set_values(36, 5, &actions[5]).unwrap();
            for instructions in Instructions::available() {
                crowd.set_instructions(instructions);
                black_box(crowd.best(&matrix).unwrap());
            }
        });
        assert_eq!(count, 0, "amplify {amplify}, rollout {rollout_percent}");
    }
}
