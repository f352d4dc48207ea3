//! The batch call against the one-agent call.

use proptest::collection::vec;
use proptest::prelude::*;
use utility_ai::{Agent, Crowd, Instructions, Matrix, mmo};

use crate::naive::{self, Tables};
use crate::support::{MAGE, awkward_value, bits, everyone, identity, seeded};

#[derive(Clone, Debug)]
struct Member {
    agent: Agent,
    actions: Vec<Vec<f32>>,
    offered: Vec<bool>,
}

fn crowd_of(matrix: &Matrix, actions: usize, members: &[Member]) -> Crowd {
    let mut crowd = Crowd::new(matrix, actions).unwrap();
    for member in members {
        let place = crowd.push(member.agent);
        for (action, values) in member.actions.iter().enumerate() {
            crowd.set_values(place, action, values).unwrap();
            crowd.set_offered(place, action, member.offered[action]).unwrap();
        }
    }
    crowd
}

fn one_by_one(matrix: &Matrix, members: &[Member]) -> Vec<Option<(usize, u32)>> {
    let decide = |member: &Member| {
        let scorer = matrix.scorer(&member.agent).unwrap();
        if member.offered.contains(&false) {
            scorer.best_among(&member.actions, |action| member.offered[action])
        } else {
            scorer.best(&member.actions)
        }
    };
    members.iter().map(|member| decide(member).unwrap().map(bits)).collect()
}

#[track_caller]
fn assert_agrees(matrix: &Matrix, crowd: &mut Crowd, members: &[Member]) {
    let expected = one_by_one(matrix, members);
    for instructions in Instructions::available() {
        crowd.set_instructions(instructions);
        assert_eq!(crowd.instructions(), instructions);
        let choices: Vec<_> = crowd.best(matrix).unwrap().iter().map(|choice| choice.map(bits)).collect();
        assert_eq!(choices, expected, "{instructions:?}");
    }
}

fn crowds() -> impl Strategy<Value = (Tables, usize, Vec<Member>)> {
    (naive::tables(), 0..14_usize).prop_flat_map(|(tables, actions)| {
        let values = vec(vec(awkward_value(), tables.base.len()), actions);
        let member = (naive::agents(&tables), values, vec(prop::bool::weighted(0.9), actions));
        let member = member.prop_map(|(agent, actions, offered)| Member { agent, actions, offered });
        (Just(tables), Just(actions), vec(member, 0..50))
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_batch_call_equals_the_one_agent_call((tables, actions, members) in crowds()) {
        let matrix = tables.matrix();
        assert_agrees(&matrix, &mut crowd_of(&matrix, actions, &members), &members);
    }

    #[test]
    fn agents_come_and_go((tables, actions, mut members) in crowds(), steps in vec(any::<(usize, bool)>(), 0..30)) {
        let matrix = tables.matrix();
        let mut crowd = crowd_of(&matrix, actions, &members);
        for (place, comes_back) in steps.into_iter().take(members.len()) {
            let place = place % members.len();
            let agent = members.swap_remove(place).agent;
            prop_assert_eq!(crowd.swap_remove(place), Ok(agent));
            if comes_back {
                prop_assert_eq!(crowd.push(agent), members.len());
                let blank = vec![vec![0.0; tables.base.len()]; actions];
                members.push(Member { agent, actions: blank, offered: vec![true; actions] });
            }
        }
        assert_agrees(&matrix, &mut crowd, &members);
    }

    #[test]
    fn columns_fill_the_same_cells_as_rows((tables, actions, members) in crowds()) {
        let matrix = tables.matrix();
        let mut crowd = crowd_of(&matrix, actions, &members);
        // Every agent's actions move up one place, by way of columns.
        let mut moved = members;
        for member in &mut moved {
            member.actions.rotate_left(actions.min(1));
        }
        for action in 0..actions {
            for (category, _) in matrix.categories() {
                let column: Vec<_> = moved.iter().map(|member| member.actions[action][category.index()]).collect();
                crowd.set_column(action, category, &column).unwrap();
            }
        }
        assert_agrees(&matrix, &mut crowd, &moved);
    }
}

#[test]
fn the_floor_and_ties_hold_in_every_lane() {
    let (matrix, agent) = identity();
    let cases = [([0.01, 0.01], None), ([0.01, 0.01_f32.next_up()], Some(1)), ([f32::INFINITY, 1.0], Some(0))];
    for (values, expected) in cases {
        let member = Member { agent, actions: values.map(|value| vec![value]).to_vec(), offered: vec![true; 2] };
        let mut crowd = crowd_of(&matrix, 2, &vec![member; 19]);
        for instructions in Instructions::available() {
            crowd.set_instructions(instructions);
            let chosen: Vec<_> = crowd.best(&matrix).unwrap().iter().map(|c| c.map(|choice| choice.action)).collect();
            assert_eq!(chosen, [expected; 19]);
        }
    }
}

#[test]
fn a_large_crowd_agrees_on_any_number_of_threads() {
    let mut matrix = Matrix::mmo();
    matrix.settings_mut().rollout_percent = 80;
    let kinds = everyone(&matrix);
    let member = |id: usize| Member {
        agent: Agent::new(id as u64, kinds[id % 32].role(), kinds[id % 32].context()),
        actions: (0..12).map(|a| (0..6).map(|c| ((id + 1) * (a * 6 + c + 1) % 101) as f32 / 100.0).collect()).collect(),
        offered: (0..12).map(|action| !(id + action).is_multiple_of(7)).collect(),
    };
    let members: Vec<_> = (0..5003).map(member).collect();
    let fresh = crowd_of(&matrix, 12, &members);
    assert_agrees(&matrix, &mut fresh.clone(), &members);

    #[cfg(feature = "parallel")]
    for threads in [1, 2, 5] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut crowd = fresh.clone();
        let choices: Vec<_> = pool.install(|| crowd.par_best(&matrix).unwrap().iter().map(|c| c.map(bits)).collect());
        assert_eq!(choices, one_by_one(&matrix, &members), "{threads} threads");
    }
}

#[test]
fn misuse_is_an_error_that_names_the_cause() {
    let (small, _) = identity();
    let mut crowd = Crowd::new(&Matrix::mmo(), 2).unwrap();
    crowd.push(MAGE);
    let mut strangers = Crowd::new(&small, 1).unwrap();
    strangers.push(MAGE);
    let errors = [
        (crowd.set_values(1, 0, &[0.0; 6]).unwrap_err(), "there is no agent 1"),
        (crowd.set_offered(0, 2, true).unwrap_err(), "there is no action 2"),
        (crowd.set_values(0, 0, &[0.0; 5]).unwrap_err(), "expected 6 values, one for each category, but got 5"),
        (crowd.set_column(0, mmo::DAMAGE, &[]).unwrap_err(), "expected 1 values, one for each agent, but got 0"),
        (crowd.swap_remove(1).unwrap_err(), "there is no agent 1"),
        (crowd.best(&small).unwrap_err(), "expected 1 values, one for each category, but got 6"),
        (strangers.set_column(0, mmo::DAMAGE, &[0.0]).unwrap_err(), "there is no category 2"),
        (strangers.best(&small).unwrap_err(), "there is no role 3"),
        (Crowd::new(&small, 4097).unwrap_err(), "4097 actions are too many: the limit is 4096"),
    ];
    for (error, expected) in errors {
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}
