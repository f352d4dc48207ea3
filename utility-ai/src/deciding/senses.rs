use crate::model::{Action, Agent, Group, Input};

/// How a profile asks the game about its agents. An input is asked for only when an action on offer needs it, and
/// then only once, so a costly one such as a path's length needs no cache of its own.
///
/// A target is the game's own id for something. For a closure, see [`senses_from_fn`]; for plain data,
/// [`Situation`](crate::Situation).
pub trait Senses {
    /// An input's value, or `None` for the profile's default. `target` is given for a target's inputs alone. A
    /// world's input is asked of whichever agent first needs it.
    fn input(&mut self, input: Input, agent: &Agent, target: Option<u64>) -> Option<f32>;

    /// The target at `index` in one of the agent's groups, or `None` past the last. Indices are asked for from 0 up.
    fn target(&mut self, group: Group, agent: &Agent, index: usize) -> Option<u64> {
        let _ = (group, agent, index);
        None
    }

    /// Whether the game's rules let the agent take or go on with an action now: whether it has the mana, say.
    fn allows(&mut self, action: Action, agent: &Agent, target: Option<u64>) -> bool {
        let _ = (action, agent, target);
        true
    }
}

impl<S: Senses + ?Sized> Senses for &mut S {
    #[inline]
    fn input(&mut self, input: Input, agent: &Agent, target: Option<u64>) -> Option<f32> {
        (**self).input(input, agent, target)
    }

    #[inline]
    fn target(&mut self, group: Group, agent: &Agent, index: usize) -> Option<u64> {
        (**self).target(group, agent, index)
    }

    #[inline]
    fn allows(&mut self, action: Action, agent: &Agent, target: Option<u64>) -> bool {
        (**self).allows(action, agent, target)
    }
}

/// [`Senses`] from a closure that gives inputs, for profiles without targets.
///
/// A profile can take an input as a consideration as it stands, so this is also how Rust code works out a value.
///
/// ```
/// use utility_ai::{Input, Profile, senses_from_fn};
///
/// const COVER: Input = Input::named("cover");
/// let profile = Profile::from_toml("version = 1\ncategories.Safety = 80\ninputs.cover = {}\nactions.Hide.Safety = 'cover'")?;
///
/// let walls = [0.25_f32, 0.75];
/// let senses = senses_from_fn(|input, _agent| match input {
///     COVER => walls.into_iter().reduce(f32::max),
///     _ => None,
/// });
/// assert_eq!(profile.decide(&profile.mind(1), senses, 0)?.map(|decision| decision.score), Some(60.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn senses_from_fn(input: impl FnMut(Input, &Agent) -> Option<f32>) -> impl Senses {
    struct FromFn<F>(F);

    impl<F: FnMut(Input, &Agent) -> Option<f32>> Senses for FromFn<F> {
        #[inline]
        fn input(&mut self, input: Input, agent: &Agent, _: Option<u64>) -> Option<f32> {
            self.0(input, agent)
        }
    }

    FromFn(input)
}
