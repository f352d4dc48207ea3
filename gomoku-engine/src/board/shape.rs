//! What a stone makes along one line, and the definition that the look-up tables are built from.

/// The best thing that a stone is part of along one line. Each is defined by what one more stone turns it into.
///
/// The numbers are laid out so that one bit marks the threes and another the fours and the five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shape {
    /// No room for five.
    Dead = 0,
    One = 1,
    ClosedTwo = 2,
    OpenTwo = 3,
    ClosedThree = 4,
    /// One more stone makes `.XXXX.`: a free three.
    OpenThree = 5,
    /// One point completes the five.
    ClosedFour = 8,
    /// A closed four that holds a free three too, such as `X.XXX..`.
    FourWithThree = 9,
    /// Two closed fours on one line, such as `X.XXX.X`.
    SplitFours = 10,
    /// `.XXXX.`
    OpenFour = 11,
    Five = 12,
}

impl Shape {
    pub(crate) const ALL: [Self; 11] = [
        Self::Dead,
        Self::One,
        Self::ClosedTwo,
        Self::OpenTwo,
        Self::ClosedThree,
        Self::OpenThree,
        Self::ClosedFour,
        Self::FourWithThree,
        Self::SplitFours,
        Self::OpenFour,
        Self::Five,
    ];

    pub(crate) fn has_free_three(self) -> bool {
        matches!(self, Self::OpenThree | Self::FourWithThree)
    }

    /// The number of points that would complete a five.
    pub(crate) fn fours(self) -> usize {
        match self {
            Self::ClosedFour | Self::FourWithThree => 1,
            Self::SplitFours | Self::OpenFour => 2,
            _ => 0,
        }
    }
}

/// How hard a move forces, from its four shapes together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    None,
    Four,
    FourThree,
    /// Two points to make five at: an open four, or two closed ones.
    TwoFours,
    Five,
}

impl Threat {
    pub(crate) fn of(shapes: [Shape; 4]) -> Self {
        match shapes.iter().map(|shape| shape.fours()).sum::<usize>() {
            _ if shapes.contains(&Shape::Five) => Self::Five,
            0 => Self::None,
            1 if shapes.contains(&Shape::OpenThree) => Self::FourThree,
            1 => Self::Four,
            _ => Self::TwoFours,
        }
    }
}

/// The points around a stone that no enemy stone or wall cuts off from it.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// A bit for each own stone, from the stretch's first point.
    pub(super) own: u16,
    pub(super) len: u32,
    pub(super) centre: u32,
}

impl Stretch {
    const MAX_LEN: usize = 11;

    fn with_stone(self, at: u32) -> Self {
        Self { own: self.own | 1 << at, ..self }
    }

    /// The length of the unbroken row through the centre.
    pub(super) fn run(self) -> u32 {
        (self.own >> self.centre).trailing_ones() + (self.own << (15 - self.centre)).leading_ones() - 1
    }

    fn gaps(self) -> impl Iterator<Item = u32> {
        (0..self.len).filter(move |at| self.own >> at & 1 == 0)
    }

    /// A number that no other stretch has: a marker above the stones gives the length.
    fn key(self) -> usize {
        (usize::from(self.own) | 1 << self.len) * Self::MAX_LEN + self.centre as usize
    }
}

/// Works out shapes from their definition, each stretch once.
pub(super) struct Classifier {
    exact: bool,
    known: Vec<Option<Shape>>,
}

impl Classifier {
    /// With `exact`, a row of six or more is no five.
    pub(super) fn new(exact: bool) -> Self {
        Self { exact, known: vec![None; (2 << Stretch::MAX_LEN) * Stretch::MAX_LEN] }
    }

    pub(super) fn shape(&mut self, stretch: Stretch) -> Shape {
        if let Some(shape) = self.known[stretch.key()] {
            return shape;
        }
        let shape = self.classify(stretch);
        self.known[stretch.key()] = Some(shape);
        shape
    }

    fn classify(&mut self, stretch: Stretch) -> Shape {
        if stretch.run() == 5 || (stretch.run() > 5 && !self.exact) {
            return Shape::Five;
        }
        let next: Vec<Shape> = stretch.gaps().map(|at| self.shape(stretch.with_stone(at))).collect();
        let opens = next.contains(&Shape::OpenFour);
        match next.iter().filter(|&&shape| shape == Shape::Five).count() {
            0 => match next.into_iter().max().unwrap_or(Shape::Dead) {
                Shape::OpenFour => Shape::OpenThree,
                Shape::ClosedFour | Shape::FourWithThree | Shape::SplitFours => Shape::ClosedThree,
                Shape::OpenThree => Shape::OpenTwo,
                Shape::ClosedThree => Shape::ClosedTwo,
                Shape::Dead => Shape::Dead,
                _ => Shape::One,
            },
            1 if opens => Shape::FourWithThree,
            1 => Shape::ClosedFour,
            _ if stretch.run() == 4 => Shape::OpenFour,
            _ => Shape::SplitFours,
        }
    }
}
