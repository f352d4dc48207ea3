//! Small ids for the rows and columns of a matrix.

macro_rules! id {
    ($(#[$doc:meta])* $name:ident($repr:ty)) => {
        $(#[$doc])*
        ///
        /// An id belongs to the matrix that gave it, and keeps its meaning when that matrix is reloaded.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name($repr);

        impl $name {
            pub(crate) const fn at(index: usize) -> Self {
                Self(index as $repr)
            }

            /// Its place in the matrix's list, from 0.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id! {
    /// A concern that actions are judged on, such as survival. Its index is its place among an action's values.
    Category(u8)
}

id! {
    /// What an agent is for, such as tank or healer.
    Role(u8)
}

id! {
    /// The kind of situation that an agent is in, such as a raid.
    Context(u8)
}

id! {
    /// An encounter, or one phase of an encounter, with multipliers that lie over the matrix.
    Encounter(u16)
}
