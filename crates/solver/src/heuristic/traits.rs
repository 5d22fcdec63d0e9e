use triline_core::Pos;

/// Picks where to branch. It never changes the position: the engine applies the choice and undoes it.
///
/// ```
/// use triline_core::Pos;
/// use triline_core::puzzle::{Colour, Puzzle};
/// use triline_solver::heuristic::{Heuristic, Position};
/// use triline_solver::puzzle::Solver;
///
/// struct BlueFirst;
///
/// impl Heuristic<Colour> for BlueFirst {
///     fn choose(&mut self, position: &dyn Position<Colour>) -> (Pos, Colour) {
///         (position.next_open(Pos::new(0, 0)).expect("it is asked only while a cell is open"), Colour::Blue)
///     }
/// }
///
/// let solution = Solver::default().with_heuristic(BlueFirst).solve(&Puzzle::new("-- --".parse()?))?;
/// assert_eq!(solution, Some("BW WB".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Heuristic<V> {
    /// Names an open cell, and the value to try there first. There is always an open cell; the engine takes the
    /// first one in place of a choice that is not open.
    fn choose(&mut self, position: &dyn Position<V>) -> (Pos, V);

    /// How much to favour this value for an open cell in the beam search: see
    /// [`no3::Solver::with_ranking`](crate::no3::Solver::with_ranking). It is added to that search's own logarithmic
    /// score, in which 256 more stands for about three times as many ways to finish the board.
    fn rank(&mut self, _position: &dyn Position<V>, _at: Pos, _value: V) -> i32 {
        0
    }

    /// Called at each conflict, with the cells that caused it.
    fn on_conflict(&mut self, _cells: &mut dyn Iterator<Item = Pos>) {}
}

/// What a heuristic can see of a search. Only the engines implement it.
pub trait Position<V>: sealed::Sealed {
    /// The number of columns.
    fn width(&self) -> usize;

    /// The number of rows.
    fn height(&self) -> usize;

    /// The cell's value, or `None` while it is open or if it is off the grid.
    fn value(&self, at: Pos) -> Option<V>;

    /// The first open cell at or after `from` in reading order. `from.col` may be the width.
    fn next_open(&self, from: Pos) -> Option<Pos>;

    /// The number of open cells in the tighter of the cell's row and column.
    fn freedom(&self, at: Pos) -> usize;

    /// The open cell most involved in recent conflicts, if any was.
    fn most_active(&self) -> Option<Pos>;

    /// The two values that a cell can take: white and then blue, or a piece and then none.
    fn values(&self) -> [V; 2];

    /// The value that the engine thinks likelier for this cell.
    fn likely_value(&self, at: Pos) -> V;

    /// The number of other open cells that this value at `at` would leave with only one value: the squares that a piece
    /// would block, or the cells of its row and column that could then not take its colour.
    fn would_block(&self, at: Pos, value: V) -> usize;
}

impl<V> dyn Position<V> + '_ {
    /// The open cells, in reading order.
    pub fn open_cells(&self) -> impl Iterator<Item = Pos> {
        std::iter::successors(self.next_open(Pos::default()), |at| self.next_open(Pos::new(at.row, at.col + 1)))
    }
}

/// The heuristic's choice, made safe.
#[inline(always)]
pub(crate) fn choose_open<V>(heuristic: &mut dyn Heuristic<V>, position: &impl Position<V>) -> (Pos, V) {
    let (at, value) = heuristic.choose(position);
    let is_open = at.row < position.height() && at.col < position.width() && position.value(at).is_none();
    (if is_open { at } else { position.next_open(Pos::default()).expect(ALWAYS_OPEN) }, value)
}

pub(crate) const ALWAYS_OPEN: &str = "the engine asks for a choice only while a cell is open";

pub(crate) mod sealed {
    pub trait Sealed {}
}
