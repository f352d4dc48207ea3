//! An action's table.

use std::ops::RangeInclusive;

use super::scope::Scope;
use crate::config::ConfigError;
use crate::config::document::{Entry, Fields};
use crate::model::{Group, names};
use crate::profile::{ActionPlan, Owner};

pub(super) const INERTIA: RangeInclusive<f32> = 0.0..=100.0;

/// The keys of an action, beside its categories.
pub(super) const ACTION_KEYS: [&str; 12] = [
    "when",
    "targets",
    "tier",
    "tier_when",
    "cooldown",
    "commit",
    "retry",
    "inertia",
    "compensate",
    "overall",
    "fallback",
    "remove",
];

/// What `[decision]` sets for every action that does not say otherwise.
#[derive(Clone, Copy)]
pub(super) struct Defaults {
    pub(super) inertia: f32,
    pub(super) compensate: bool,
}

impl Scope<'_> {
    /// The action with the name of its group of targets, or `None` if it is removed.
    pub(super) fn action<'e>(
        &mut self,
        entry: Entry<'e>,
        defaults: Defaults,
    ) -> Result<Option<(ActionPlan, Option<&'e str>)>, ConfigError> {
        entry.blame(names::validate("action", entry.key))?;
        let fields = Fields::new(entry.table()?, self.matrix.categories.iter().chain(ACTION_KEYS))?;
        if fields.flag("remove", false)? {
            if entry.table()?.len() == 1 {
                return Err(entry.invalid(format!("there is no action `{}` to remove", entry.key)));
            }
            return Ok(None);
        }
        let group = fields.optional("targets", |targets| {
            let name = targets.string()?;
            targets.blame(names::validate("group", name)).map(|()| name)
        })?;
        let start = self.program.ops.len();
        let gates = fields.or("when", Vec::new(), |when| self.gates(when))?;

        let body = self.program.ops.len();
        let compensate = fields.flag("compensate", defaults.compensate)?;
        let mut terms = Vec::new();
        for category in 0..self.matrix.categories.len() {
            if let Some(field) = fields.get(self.matrix.categories.name(category)) {
                terms.push((category, self.term(field, entry.key, compensate)?));
            }
        }
        let overall = fields.optional("overall", |field| self.term(field, entry.key, compensate))?;
        let tier_when = fields.optional("tier_when", |field| {
            fields.required("tier", field)?;
            self.condition(field, 0)
        })?;
        if group.is_none() {
            self.refuse_target_inputs(entry, start)?;
        }
        let ticks = |key| fields.optional(key, |field| field.count(u32::MAX));
        let plan = ActionPlan {
            name: entry.key.to_owned(),
            group: group.map(Group::named),
            gates,
            terms,
            overall,
            tier: fields.or("tier", 0, |tier| self.tier(tier))?,
            tier_when,
            needs: self.program.code_since(body, 0).needs,
            inertia: fields.or("inertia", defaults.inertia, |inertia| self.number(inertia, INERTIA))?,
            cooldown: ticks("cooldown")?.unwrap_or(0),
            commit: ticks("commit")?.unwrap_or(0),
            retry: ticks("retry")?,
            fallback: fields.flag("fallback", false)?,
        };
        Ok(Some((plan, group)))
    }

    fn refuse_target_inputs(&self, entry: Entry<'_>, start: usize) -> Result<(), ConfigError> {
        let needs = self.program.code_since(start, 0).needs;
        let mut used = self.inputs.iter().enumerate().filter(|(index, _)| needs >> index & 1 != 0);
        match used.find(|(_, input)| input.owner == Owner::Target) {
            Some((_, input)) => Err(entry.invalid(format!(
                "`{}` uses `{}`, which is a target's input, but has no `targets`",
                entry.key, input.name
            ))),
            None => Ok(()),
        }
    }
}
