//! A second, plain scorer, and seeded properties that hold the real one against it.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use utility_ai::{Agent, Matrix};

use crate::support::{awkward_value, bits, everyone, seeded};

/// A matrix as bare lists, with one encounter.
#[derive(Clone, Debug)]
pub(crate) struct Tables {
    pub(crate) base: Vec<f32>,
    roles: Vec<Vec<f32>>,
    contexts: Vec<Vec<f32>>,
    encounter: Vec<f32>,
    amplify: bool,
    rollout_percent: u8,
}

impl Tables {
    pub(crate) fn matrix(&self) -> Matrix {
        const NAMES: [&str; 16] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p"];
        let blank = Matrix::new(&NAMES[..self.base.len()], &NAMES[..self.roles.len()], &NAMES[..self.contexts.len()]);
        let blank = blank.unwrap();
        let mut matrix = blank.clone();
        let encounter = matrix.add_encounter("boss").unwrap();
        for (column, (category, _)) in blank.categories().enumerate() {
            matrix.set_base_weight(category, self.base[column]).unwrap();
            matrix.set_encounter_multiplier(encounter, category, self.encounter[column]).unwrap();
            for ((role, _), row) in blank.roles().zip(&self.roles) {
                matrix.set_role_multiplier(role, category, row[column]).unwrap();
            }
            for ((context, _), row) in blank.contexts().zip(&self.contexts) {
                matrix.set_context_modifier(context, category, row[column]).unwrap();
            }
        }
        matrix.settings_mut().amplify = self.amplify;
        matrix.settings_mut().rollout_percent = self.rollout_percent;
        matrix
    }

    fn score(&self, agent: &Agent, values: &[f32]) -> f32 {
        let mut total = 0.0;
        for (column, &value) in values.iter().enumerate() {
            let mut weight = self.base[column];
            weight *= self.roles[agent.role().index()][column];
            weight *= self.contexts[agent.context().index()][column];
            if agent.encounter().is_some() {
                weight *= self.encounter[column];
            }
            let score = if value.is_nan() { 0.0 } else { weight * value.clamp(0.0, 1.0) };
            total += if self.amplify { score * (1.0 + libm::logf(1.0 + score / 100.0)) } else { score };
        }
        total
    }

    fn ranking(&self, agent: &Agent, actions: &[Vec<f32>], by_score: bool) -> Vec<(usize, u32)> {
        let mut ranking: Vec<_> = actions.iter().map(|values| self.score(agent, values)).enumerate().collect();
        if by_score {
            ranking.retain(|&(_, score)| score > 0.01);
            ranking.sort_by(|one, other| other.1.total_cmp(&one.1));
        }
        ranking.into_iter().map(|(action, score)| (action, score.to_bits())).collect()
    }
}

pub(crate) fn tables() -> impl Strategy<Value = Tables> {
    // Few categories and weights of 1 make ties and scores at the floor common.
    prop_oneof![1..=3_usize, 1..=Matrix::MAX_CATEGORIES].prop_flat_map(|categories| {
        let row = |most: f32| vec(prop_oneof![5 => Just(1.0), 1 => Just(0.0), 3 => 0.0..most], categories);
        let switches = (prop::bool::weighted(0.25), select(vec![100, 100, 100, 50, 0]));
        (row(500.0), vec(row(2.0), 1..5), vec(row(2.0), 1..9), row(3.0), switches).prop_map(
            |(base, roles, contexts, encounter, (amplify, rollout_percent))| Tables {
                base,
                roles,
                contexts,
                encounter,
                amplify,
                rollout_percent,
            },
        )
    })
}

pub(crate) fn agents(tables: &Tables) -> impl Strategy<Value = Agent> + use<> {
    let matrix = tables.matrix();
    let encounters = vec![None, None, matrix.encounter("boss").ok()];
    (any::<u64>(), select(everyone(&matrix)), select(encounters)).prop_map(|(id, kind, encounter)| {
        let mut agent = Agent::new(id, kind.role(), kind.context());
        agent.set_encounter(encounter);
        agent
    })
}

fn decisions() -> impl Strategy<Value = (Tables, Agent, Vec<Vec<f32>>)> {
    tables().prop_flat_map(|tables| {
        (Just(tables.clone()), agents(&tables), vec(vec(awkward_value(), tables.base.len()), 0..45))
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_call_agrees_with_the_naive_scorer((tables, agent, actions) in decisions(), count in 0..50_usize) {
        let matrix = tables.matrix();
        let scorer = matrix.scorer(&agent).unwrap();
        let expected: Vec<_> = actions.iter().map(|values| tables.score(&agent, values)).collect();
        prop_assert_eq!(&scorer.scores(&actions).unwrap().collect::<Vec<_>>(), &expected);
        for (values, &score) in actions.iter().zip(&expected) {
            let breakdown = scorer.breakdown("", values).unwrap();
            prop_assert_eq!(breakdown.total, score);
            prop_assert_eq!(breakdown.terms().iter().map(|term| term.score).sum::<f32>(), score);
        }

        let ranking = tables.ranking(&agent, &actions, scorer.is_enabled());
        prop_assert_eq!(scorer.best(&actions).unwrap().map(bits), ranking.first().copied());
        prop_assert_eq!(scorer.best_among(&actions, |_| true).unwrap().map(bits), ranking.first().copied());
        let odd = scorer.best_among(&actions, |action| action % 2 == 1).unwrap();
        prop_assert_eq!(odd.map(bits), ranking.iter().copied().find(|(action, _)| action % 2 == 1));
        let top: Vec<_> = scorer.top(&actions, count).unwrap().map(bits).collect();
        prop_assert_eq!(top, &ranking[..count.min(ranking.len())]);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn toml_gives_back_the_matrix_that_wrote_it(tables in tables()) {
        let matrix = tables.matrix();
        prop_assert_eq!(Matrix::from_toml(&matrix.to_toml()).unwrap(), matrix);
    }
}
