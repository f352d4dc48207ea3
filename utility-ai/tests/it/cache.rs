//! The score cache.

use utility_ai::{Agent, Matrix, ScoreCache, mmo};

use crate::support::MAGE;

/// Whether the cache had to ask for action 0's values. Either way its score must be the scorer's.
fn asks(cache: &mut ScoreCache, matrix: &Matrix, agent: &Agent, now: u64) -> bool {
    let scorer = matrix.scorer(agent).unwrap();
    let mut asked = false;
    let values = || {
        asked = true;
        [0.5; 6]
    };
    assert_eq!(cache.score(&scorer, 0, now, values), scorer.score(&[0.5; 6]));
    asked
}

#[test]
fn a_score_lasts_its_lifetime_and_never_into_the_past() {
    let (matrix, mut cache) = (Matrix::mmo(), ScoreCache::new(2, 3).unwrap());
    let asked = [10, 10, 12, 13, 15, 4, u64::MAX].map(|now| asks(&mut cache, &matrix, &MAGE, now));
    assert_eq!(asked, [true, false, false, true, false, true, true]);
}

#[test]
fn any_change_to_the_agent_or_its_weights_drops_the_scores() {
    let changes: [fn(&mut Matrix, &mut Agent, &mut ScoreCache); 7] = [
        |_, agent, _| agent.set_role(mmo::MELEE_DPS),
        |_, agent, _| agent.set_context(mmo::GROUP),
        |matrix, agent, _| agent.set_encounter(matrix.add_encounter("Dragon").ok()),
        |matrix, _, _| matrix.set_base_weight(mmo::DAMAGE, 10.0).unwrap(),
        |matrix, _, _| matrix.settings_mut().amplify = true,
        |_, _, cache| cache.invalidate(0),
        |_, _, cache| cache.clear(),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let (mut matrix, mut agent, mut cache) = (Matrix::mmo(), MAGE, ScoreCache::new(2, 100).unwrap());
        assert!(asks(&mut cache, &matrix, &agent, 0));
        cache.invalidate(1);
        assert!(!asks(&mut cache, &matrix, &agent, 1));
        change(&mut matrix, &mut agent, &mut cache);
        assert!(asks(&mut cache, &matrix, &agent, 2), "change {index}");
    }
}

#[test]
fn sizes_are_checked() {
    let matrix = Matrix::mmo();
    let error = ScoreCache::new(2, 1).unwrap().score(&matrix.scorer(&MAGE).unwrap(), 2, 0, || [0.0; 6]).unwrap_err();
    assert_eq!(error.to_string(), "there is no action 2: there are 2, numbered from 0");
    assert!(ScoreCache::new(usize::MAX, 1).is_err());
}
