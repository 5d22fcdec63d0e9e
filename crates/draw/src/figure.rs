//! Still pictures: a puzzle beside its solution, or a board.

use triline_core::Pos;
use triline_core::no3::{Board, Judgement};
use triline_core::puzzle::{Grid, Puzzle, Symbols};

use crate::legend::{Legend, draw_entries};
use crate::look::{Look, Mark, Style};
use crate::panel::{MARGIN, Panel};
use crate::scene::{FAINT, INK, Scene, room_for};
use crate::snapshot::Snapshot;

const PADDING: f32 = 16.0;
/// The longer side of a grid, where its cells can be that small.
const SIDE: f32 = 720.0;
/// Text is wrapped to the grids' width, but no narrower than this.
const MIN_ROOM: f32 = 400.0;

/// One titled picture.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) title: String,
    /// What came of the work, in the terminal's words.
    pub(crate) outcome: String,
    pub(crate) panel: Panel,
    pub(crate) has_caption: bool,
    /// Side by side, each under a short heading.
    pub(crate) parts: Vec<(String, Snapshot)>,
}

impl Figure {
    /// A puzzle alone.
    pub fn puzzle(title: &str, puzzle: &Puzzle) -> Self {
        Self::position(title, puzzle, puzzle.clues())
    }

    /// A puzzle, with the cells that `position` adds to it.
    pub fn position(title: &str, puzzle: &Puzzle, position: &Grid) -> Self {
        Self::new(title, "", Panel::of_puzzle(puzzle, Style::default()), Snapshot::of_grid(puzzle, position))
    }

    /// A puzzle beside its solution or, where there is none to show, under words that say why.
    pub fn solved(title: &str, puzzle: &Puzzle, solution: Result<&Grid, &str>) -> Self {
        let mut figure = Self::puzzle(title, puzzle);
        figure.parts[0].0 = "Puzzle".into();
        match solution {
            Ok(solution) => figure.parts.push(("Solution".into(), Snapshot::of_grid(puzzle, solution))),
            Err(why) => figure.outcome = why.into(),
        }
        figure
    }

    /// A board with its blocked squares.
    pub fn board(title: &str, board: &Board, caption: &str) -> Self {
        Self::new(title, caption, Panel::of_board(board), Snapshot::of_board(board))
    }

    /// All the pieces under their verdict, with the line through any three that share one.
    pub fn judged(title: &str, judgement: &Judgement) -> Self {
        Self::new(title, &verdict(judgement), Panel::of_board(judgement.board()), Snapshot::of_judgement(judgement))
    }

    /// Puts it under these words, with these cells marked as wrong.
    #[must_use]
    pub fn with_fault(mut self, outcome: &str, cells: &[Pos]) -> Self {
        let marks = cells.iter().filter(|&&at| self.panel.contains(at)).map(|&at| (at, Mark::Mistake));
        self.parts[0].1.marks.extend(marks);
        Self { outcome: outcome.into(), ..self }
    }

    /// Shows a puzzle's colours as these symbols.
    #[must_use]
    pub fn with_symbols(mut self, symbols: Symbols) -> Self {
        self.panel.style.symbols = symbols;
        self
    }

    /// Draws it in black and white, with cells to pencil in.
    #[must_use]
    pub fn for_print(mut self) -> Self {
        self.panel.style.is_print = true;
        self
    }

    /// Draws the grids alone, with no title, labels, legend or rules. A page keeps those.
    #[must_use]
    pub fn without_caption(self) -> Self {
        Self { has_caption: false, ..self }
    }

    pub(crate) fn new(title: &str, outcome: &str, panel: Panel, snapshot: Snapshot) -> Self {
        Self {
            title: title.into(),
            outcome: outcome.into(),
            panel,
            has_caption: true,
            parts: vec![(String::new(), snapshot)],
        }
    }

    /// The cells that it draws, or might have to.
    pub(crate) fn cells(&self) -> usize {
        let cells = |snapshot: &Snapshot| {
            if snapshot.ground == Look::Empty { self.panel.rows * self.panel.columns } else { snapshot.cells.len() }
        };
        self.parts.iter().map(|(_, snapshot)| cells(snapshot)).sum()
    }

    pub(crate) fn legend(&self) -> Vec<(Scene, String)> {
        let mut legend = Legend::default();
        self.parts.iter().for_each(|(_, snapshot)| legend.add(&self.panel, snapshot));
        legend.entries(&self.panel)
    }

    pub(crate) fn scene(&self) -> Scene {
        let scene = if self.has_caption { self.captioned() } else { self.bare() };
        if self.panel.style.is_print { scene.for_print() } else { scene }
    }

    fn bare(&self) -> Scene {
        const RIM: f32 = 2.0;
        let mut scene = Scene::new(RIM - PADDING, 0.0);
        for (_, snapshot) in &self.parts {
            let grid = self.panel.draw(snapshot, self.panel.cell_within(SIDE));
            scene.place(&grid, [scene.width + PADDING, RIM], 1.0);
            scene.width += PADDING + grid.width;
            scene.height = grid.height + 2.0 * RIM;
        }
        scene.width += RIM;
        scene
    }

    fn captioned(&self) -> Scene {
        let cell = self.panel.cell_within(SIDE);
        let mut grids = Scene::default();
        for (heading, snapshot) in &self.parts {
            let grid = self.panel.draw_labelled(snapshot, cell);
            let top = if heading.is_empty() { 0.0 } else { 20.0 };
            let width = grid.width.max(MARGIN + room_for(heading, 14.0)).ceil();
            grids.text([grids.width + MARGIN, 15.0], 14.0, INK, width, heading);
            grids.place(&grid, [grids.width, top], 1.0);
            grids.width += width + PADDING;
            grids.height = (top + grid.height).ceil();
        }
        let room = (grids.width - MARGIN - PADDING).max(MIN_ROOM).max(room_for(&self.title, 18.0).min(900.0)).ceil();
        let mut scene = Scene::new(MARGIN + room + PADDING, 0.0);
        scene.text([MARGIN, 32.0], 18.0, INK, room, &self.title);
        let mut top = scene.paragraph([MARGIN, 42.0], 13.0, INK, room, &self.outcome).ceil();
        scene.place(&grids, [0.0, top], 1.0);
        top = draw_entries(&mut scene, [MARGIN, top + grids.height + 10.0], room, &self.legend());
        top = scene.paragraph([MARGIN, top + 2.0], 11.0, FAINT, room, &self.panel.rule());
        scene.height = (top + PADDING).ceil();
        scene
    }
}

/// A judgement as a sentence.
pub(crate) fn verdict(judgement: &Judgement) -> String {
    let text = judgement.to_string();
    format!("{}{}.", text[..1].to_uppercase(), &text[1..])
}
