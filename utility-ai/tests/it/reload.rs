//! Changing the weights under running agents.

use std::{fs, thread};

use utility_ai::{Matrix, SharedMatrix, mmo};

use crate::support::{MAGE, VILLAGE, agent, best, weights};

#[test]
fn a_good_file_takes_effect_and_a_bad_one_leaves_it_in_force() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights.toml");
    let shared = SharedMatrix::new(Matrix::mmo());
    let actions = [[0.0, 0.0, 1.0, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0, 0.0, 0.0]];
    assert_eq!(best(&shared.current(), &MAGE, &actions), Some(0));

    fs::write(&path, "version = 1\npreset = 'mmo'\ncategories.Survival = 400").unwrap();
    shared.reload(&path).unwrap();
    let good = shared.current();
    assert_eq!(best(&good, &MAGE, &actions), Some(1));

    let half_good = "version = 1\npreset = 'mmo'\ncategories.Survival = 1\ncategories.Damage = -1";
    for bad in [half_good, "", "version = 1\n[categ", VILLAGE] {
        fs::write(&path, bad).unwrap();
        assert_eq!(shared.reload(&path).unwrap_err().file(), Some(path.as_path()));
        assert_eq!(shared.current(), good);
    }
    assert!(shared.reload(folder.path().join("gone.toml")).is_err());
    assert_eq!(shared.current(), good);
}

#[test]
fn ids_keep_their_meaning_when_the_file_is_reordered() {
    let shared = SharedMatrix::new(Matrix::from_toml(VILLAGE).unwrap());
    let mut child = agent(&shared.current(), "Child", "Night");
    child.set_encounter(shared.current().phase("Harvest", "Feast").ok());
    let reordered = "version = 1
        scoring.log_top_actions = 9
        categories = { Work = 1, Hunger = 2, Rest = 3 }
        roles = { child = { Work = 5 }, Guard = { Rest = 0 }, Farmer = {} }
        contexts = { Night = { Hunger = 7 }, Day = {} }
        encounters = { Fire = { Work = 9 }, Harvest = { Rest = 11 } }";
    shared.replace(&Matrix::from_toml(reordered).unwrap()).unwrap();

    // The phase is gone, so its encounter's multipliers apply.
    let matrix = shared.current();
    assert_eq!(weights(&matrix, &child), [14.0, 33.0, 5.0]);
    let mut guard = agent(&matrix, "Guard", "Day");
    guard.set_encounter(matrix.encounter("Fire").ok());
    assert_eq!(weights(&matrix, &guard), [2.0, 0.0, 9.0]);
    assert_eq!(matrix.settings().log_top_actions, 9);
}

#[test]
fn a_reload_cannot_take_away_what_agents_use() {
    let shared = SharedMatrix::new(Matrix::from_toml(VILLAGE).unwrap());
    let refusal = |from, to| shared.replace(&Matrix::from_toml(&VILLAGE.replacen(from, to, 1)).unwrap()).unwrap_err();
    assert!(refusal("Child", "Elder").to_string().starts_with("a reload cannot remove the role `Child`"));
    assert!(refusal("[contexts.Day]", "").to_string().starts_with("a reload cannot remove the context `Day`"));
    assert!(
        refusal("Rest = 60", "Rest = 60\nFun = 1").to_string().starts_with("a reload cannot add the category `Fun`")
    );
}

#[test]
fn running_agents_see_one_whole_matrix_or_the_next() {
    const LAST: u16 = 200;
    let uniform = |weight: u16| {
        let mut matrix = Matrix::mmo();
        for (category, _) in Matrix::mmo().categories() {
            matrix.set_base_weight(category, weight.into()).unwrap();
        }
        matrix
    };
    let shared = SharedMatrix::new(uniform(1));
    let expected: Vec<_> = (0..=LAST).map(|weight| weights(&uniform(weight), &MAGE)).collect();
    thread::scope(|scope| {
        let writer = scope.spawn(|| (2..=LAST).for_each(|weight| shared.replace(&uniform(weight)).unwrap()));
        let mut seen = 1;
        loop {
            let finished = writer.is_finished();
            let matrix = shared.current();
            let weight = matrix.base_weight(mmo::SURVIVAL).unwrap() as usize;
            assert!(weight >= seen);
            assert_eq!(weights(&matrix, &MAGE), expected[weight]);
            seen = weight;
            if finished {
                break;
            }
        }
        assert_eq!(seen, usize::from(LAST));
    });
}
