use super::Senses;
use crate::model::{Action, Agent, Group, Input};

/// What one agent senses, as plain data: for tests, tools and first steps. A reference to it is [`Senses`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Situation {
    inputs: Vec<(Input, Option<u64>, f32)>,
    groups: Vec<(Group, Vec<u64>)>,
    withheld: Vec<(Action, Option<u64>)>,
}

impl Situation {
    /// Every input at its default, no targets, and every action allowed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets an input of the agent or the world. For a target's input, it sets what counts for targets without their own.
    pub fn set(&mut self, input: Input, value: f32) -> &mut Self {
        self.write(input, None, value)
    }

    /// Sets one target's input.
    pub fn set_for(&mut self, target: u64, input: Input, value: f32) -> &mut Self {
        self.write(input, Some(target), value)
    }

    /// Puts a target at the end of a group.
    pub fn add_target(&mut self, group: Group, target: u64) -> &mut Self {
        match self.groups.iter_mut().find(|(known, _)| *known == group) {
            Some((_, targets)) => targets.push(target),
            None => self.groups.push((group, vec![target])),
        }
        self
    }

    /// Forbids an action on one target, or with `None` altogether.
    pub fn withhold(&mut self, action: Action, target: Option<u64>) -> &mut Self {
        self.withheld.push((action, target));
        self
    }

    fn write(&mut self, input: Input, target: Option<u64>, value: f32) -> &mut Self {
        match self.place(input, target) {
            Some(place) => self.inputs[place].2 = value,
            None => self.inputs.push((input, target, value)),
        }
        self
    }

    fn place(&self, input: Input, target: Option<u64>) -> Option<usize> {
        self.inputs.iter().position(|&(id, owner, _)| id == input && owner == target)
    }
}

impl Senses for &Situation {
    fn input(&mut self, input: Input, _: &Agent, target: Option<u64>) -> Option<f32> {
        self.place(input, target).or_else(|| self.place(input, None)).map(|place| self.inputs[place].2)
    }

    fn target(&mut self, group: Group, _: &Agent, index: usize) -> Option<u64> {
        self.groups.iter().find(|(known, _)| *known == group)?.1.get(index).copied()
    }

    fn allows(&mut self, action: Action, _: &Agent, target: Option<u64>) -> bool {
        !self.withheld.iter().any(|&(id, on)| id == action && (on.is_none() || on == target))
    }
}
