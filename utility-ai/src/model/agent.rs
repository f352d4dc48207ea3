use super::{Context, Encounter, Role};

/// All that the matrix knows of one agent, in 16 bytes. The weights themselves are shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Agent {
    id: u64,
    role: Role,
    context: Context,
    encounter: Option<Encounter>,
}

impl Agent {
    /// An agent in no encounter. The `id` is the game's own: it decides the rollout and appears in logs.
    pub const fn new(id: u64, role: Role, context: Context) -> Self {
        Self { id, role, context, encounter: None }
    }

    /// The game's id for this agent.
    #[inline]
    pub const fn id(&self) -> u64 {
        self.id
    }

    /// Its role.
    #[inline]
    pub const fn role(&self) -> Role {
        self.role
    }

    /// Its context.
    #[inline]
    pub const fn context(&self) -> Context {
        self.context
    }

    /// The encounter or phase that it is in, if any.
    #[inline]
    pub const fn encounter(&self) -> Option<Encounter> {
        self.encounter
    }

    /// Changes its role.
    #[inline]
    pub const fn set_role(&mut self, role: Role) {
        self.role = role;
    }

    /// Changes its context.
    #[inline]
    pub const fn set_context(&mut self, context: Context) {
        self.context = context;
    }

    /// Enters an encounter or a phase, or with `None` leaves it.
    #[inline]
    pub const fn set_encounter(&mut self, encounter: Option<Encounter>) {
        self.encounter = encounter;
    }
}
