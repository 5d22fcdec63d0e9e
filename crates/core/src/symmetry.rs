use crate::no3::Class;
use crate::{Pos, named_enum};

named_enum! {
    /// A pattern that pieces, or clues, are to follow.
    #[derive(Default)]
    pub enum Symmetry {
        /// No pattern.
        #[default]
        None = "none",
        /// The same upside down.
        HalfTurn = "half-turn",
        /// The same after a quarter turn. It needs a square.
        QuarterTurn = "quarter-turn",
        /// The same with rows and columns exchanged. It needs a square.
        Diagonal = "diagonal",
        /// The same from left to right as from right to left.
        Mirror = "mirror",
    }
}

impl Symmetry {
    /// Whether a no-three-in-line search on a board of `size` keeps this symmetry only off the main diagonal.
    ///
    /// No odd board is full under a quarter turn. There the search takes the class of the record boards, whose main
    /// diagonal has only a half turn.
    pub fn is_near_on(self, size: usize) -> bool {
        self == Self::QuarterTurn && size % 2 == 1 && size > 1
    }

    /// The class of the boards that have this symmetry and no more.
    pub fn class(self) -> Class {
        match self {
            Self::None => Class::Identity,
            Self::HalfTurn => Class::HalfTurn,
            Self::QuarterTurn => Class::QuarterTurn,
            Self::Diagonal => Class::OneDiagonal,
            Self::Mirror => Class::OneMirror,
        }
    }

    /// Whether it exists only on a square.
    pub fn needs_square(self) -> bool {
        matches!(self, Self::QuarterTurn | Self::Diagonal)
    }

    /// The cell to which the symmetry takes `at`, on a grid of `width` and `height`.
    pub fn image(self, at: Pos, width: usize, height: usize) -> Pos {
        match self {
            Self::None => at,
            Self::HalfTurn => Pos::new(height - 1 - at.row, width - 1 - at.col),
            Self::QuarterTurn => Pos::new(at.col, width - 1 - at.row),
            Self::Diagonal => Pos::new(at.col, at.row),
            Self::Mirror => Pos::new(at.row, width - 1 - at.col),
        }
    }

    /// `at` and its images, in reading order.
    pub fn orbit(self, at: Pos, width: usize, height: usize) -> Vec<Pos> {
        let mut orbit: Vec<Pos> =
            std::iter::successors(Some(at), |&last| Some(self.image(last, width, height)).filter(|&next| next != at))
                .collect();
        orbit.sort_unstable();
        orbit
    }
}
