//! Decisions through `tracing`.

use utility_ai::{Crowd, Matrix, mmo};

use crate::support::{MAGE, best, logged};

const ACTIONS: [mmo::Values; 3] =
    [[0.0, 0.0, 0.0, 0.0, 0.0, 0.25], [0.0, 0.0, 0.0, f32::NAN, 0.0, 1.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.5]];

#[test]
fn nothing_is_logged_unless_asked_for() {
    assert_eq!(logged(|| best(&Matrix::mmo(), &MAGE, &ACTIONS)), [""; 0]);
}

#[test]
fn every_kind_of_decision_logs_its_leading_actions() {
    let mut matrix = Matrix::mmo();
    matrix.settings_mut().log_scoring = true;
    matrix.settings_mut().log_top_actions = 2;
    let expected = [
        r#"decision agent=1 role="RangedDPS" context="Solo" by_score=true action=1"#,
        "candidate agent=1 rank=1 action=1 score=64 terms=Resource: 0.00 (weight 90.00 x value 0.00, given as NaN); \
         Strategic: 64.00 (weight 64.00 x value 1.00)",
        "candidate agent=1 rank=2 action=2 score=32 terms=Strategic: 32.00 (weight 64.00 x value 0.50)",
    ];
    assert_eq!(logged(|| best(&matrix, &MAGE, &ACTIONS)), expected);
    assert_eq!(logged(|| matrix.scorer(&MAGE).unwrap().top(&ACTIONS, 3).unwrap().count()), expected);

    let mut crowd = Crowd::new(&matrix, ACTIONS.len()).unwrap();
    crowd.push(MAGE);
    for (action, values) in ACTIONS.iter().enumerate() {
        crowd.set_values(0, action, values).unwrap();
    }
    assert_eq!(logged(|| crowd.best(&matrix).unwrap().len()), expected);
}
