//! What stays the same while cells change: the shape, the rules, the signs and the labels.

use triline_core::Pos;
use triline_core::no3::{Board, Lines, MAX_LETTERED_SIZE, column_letter, square_name};
use triline_core::puzzle::{Puzzle, Sign};

use crate::look::{CELL, Look, Style, draw_sign};
use crate::scene::{FAINT, GREY, INK, Paint, RED, Scene, Shape};
use crate::snapshot::{MAX_DETAILED, Snapshot};

/// The room for labels, on the left and at the top.
pub(crate) const MARGIN: f32 = 30.0;
const LABEL_SIZE: f32 = 11.0;
/// The size of a mark round a sign, in cells.
const EDGE_MARK: f32 = 0.62;
/// A piece on a large board is drawn as if its side had only this many squares, or it could not be seen.
const PIECES_ACROSS: f32 = 150.0;

#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub columns: usize,
    pub rows: usize,
    pub signs: Vec<Sign>,
    pub style: Style,
    unique_lines: bool,
    /// Only a no-three-in-line board has them.
    lines: Option<Lines>,
}

impl Panel {
    pub fn of_puzzle(puzzle: &Puzzle, style: Style) -> Self {
        Self {
            columns: puzzle.clues().width(),
            rows: puzzle.clues().height(),
            signs: puzzle.signs().to_vec(),
            style,
            unique_lines: puzzle.unique_lines(),
            lines: None,
        }
    }

    pub fn of_board(board: &Board) -> Self {
        Self {
            columns: board.size(),
            rows: board.size(),
            signs: Vec::new(),
            style: Style::default(),
            unique_lines: false,
            lines: Some(board.lines()),
        }
    }

    pub fn is_board(&self) -> bool {
        self.lines.is_some()
    }

    /// Whether it is a board too large to show each square.
    pub fn is_sketch(&self) -> bool {
        self.is_board() && self.rows > MAX_DETAILED
    }

    pub fn side(&self) -> usize {
        self.columns.max(self.rows)
    }

    pub fn contains(&self, at: Pos) -> bool {
        at.row < self.rows && at.col < self.columns
    }

    /// The rules, in a sentence or two.
    pub fn rule(&self) -> String {
        let alike =
            "No three alike stand together in a row or a column, and each line has as many of one as of the other";
        let odd = if (self.rows | self.columns) % 2 == 1 { ", or one more where its length is odd" } else { "" };
        let unique = if self.unique_lines { " No two rows are equal, and no two columns." } else { "" };
        match self.lines {
            None => format!("{alike}{odd}.{unique}"),
            Some(Lines::Queens) => "No three pieces may share a row, a column or a diagonal.".into(),
            Some(_) => "No three pieces may share a straight line of any slope.".into(),
        }
    }

    pub fn place_name(&self, at: Pos) -> String {
        if self.is_board() { square_name(at, self.rows) } else { at.to_string() }
    }

    /// A board counts from 0, and a puzzle from 1.
    pub fn row_name(&self, row: usize) -> String {
        (row + usize::from(!self.is_board())).to_string()
    }

    pub fn column_name(&self, col: usize) -> String {
        let is_lettered = self.is_board() && self.columns <= MAX_LETTERED_SIZE;
        if is_lettered { column_letter(col).into() } else { self.row_name(col) }
    }

    /// Whether a line is one of those, at most `most` along the longer side and evenly spaced, that get a label.
    pub fn is_labelled(&self, index: usize, most: usize) -> bool {
        (index + usize::from(!self.is_board())).is_multiple_of(self.stride(most))
    }

    fn stride(&self, most: usize) -> usize {
        let round = [1, 2, 5, 10, 20, 50, 100, 200, 500].into_iter().find(|stride| self.side() <= stride * most);
        round.unwrap_or(1000)
    }

    /// The side of a cell that keeps the longer side near `wanted`. Whole numbers keep a bitmap's rules sharp.
    pub fn cell_within(&self, wanted: f32) -> f32 {
        let exact = wanted / self.side() as f32;
        if self.is_sketch() { exact } else { exact.floor().clamp(4.0, CELL) }
    }

    /// How many times larger than its square a piece or a mark is drawn.
    pub fn swell(&self) -> f32 {
        if self.is_sketch() { (self.side() as f32 / PIECES_ACROSS).max(1.0) } else { 1.0 }
    }

    /// A look as it is drawn on this panel.
    pub fn sprite(&self, look: Look) -> Scene {
        let mut sprite = look.draw(self.style);
        if self.is_sketch() {
            // Its ground would hide its neighbours.
            sprite.shapes.remove(0);
        }
        self.swollen(&sprite)
    }

    pub fn swollen(&self, sprite: &Scene) -> Scene {
        let mut scene = Scene::new(CELL, CELL);
        scene.place(sprite, [(1.0 - self.swell()) * CELL / 2.0; 2], self.swell());
        scene
    }

    fn blank(&self) -> Scene {
        Scene::new(self.columns as f32 * CELL, self.rows as f32 * CELL)
    }

    pub fn ground(&self, ground: Look) -> Scene {
        let mut scene = self.blank();
        scene.add(Shape::Rect([0.0, 0.0, scene.width, scene.height], Paint::Fill(ground.ground(self.style))));
        scene
    }

    /// The lines between the cells, and the border.
    pub fn rules(&self) -> Scene {
        let mut scene = self.blank();
        let Scene { width, height, .. } = scene;
        let stride = if self.is_sketch() { self.stride(20) } else { 1 };
        let thickness = if self.is_sketch() { width / 720.0 } else { 1.0 };
        let colour = if self.is_board() { GREY } else { FAINT };
        for x in (0..self.columns).step_by(stride).skip(1).map(|col| col as f32 * CELL) {
            scene.add(Shape::Line([x, 0.0, x, height], colour, thickness));
        }
        for y in (0..self.rows).step_by(stride).skip(1).map(|row| row as f32 * CELL) {
            scene.add(Shape::Line([0.0, y, width, y], colour, thickness));
        }
        scene.add(Shape::Rect([0.0, 0.0, width, height], Paint::Stroke(INK, 2.0 * thickness)));
        scene
    }

    /// They go over everything else, so that no mark hides the sign that it cites.
    pub fn sign_layer(&self) -> Scene {
        let mut scene = self.blank();
        for sign in &self.signs {
            let [[ax, ay], [bx, by]] = sign.cells().map(centre);
            draw_sign(&mut scene, sign.relation(), [(ax + bx) / 2.0, (ay + by) / 2.0]);
        }
        scene
    }

    pub fn stroke(&self, ends: Option<[Pos; 2]>) -> Scene {
        let mut scene = self.blank();
        if let Some([[ax, ay], [bx, by]]) = ends.map(|ends| ends.map(centre)) {
            scene.add(Shape::Line([ax, ay, bx, by], RED, 4.0 * self.swell()));
        }
        scene
    }

    /// The grid alone, with cells of this side.
    pub fn draw(&self, snapshot: &Snapshot, cell: f32) -> Scene {
        let scale = cell / CELL;
        let mut scene = Scene::new(self.columns as f32 * cell, self.rows as f32 * cell);
        let corner = |at: Pos| [at.col as f32 * cell, at.row as f32 * cell];
        scene.place(&self.ground(snapshot.ground), [0.0; 2], scale);
        for (&at, &look) in &snapshot.cells {
            scene.place(&self.sprite(look), corner(at), scale);
        }
        scene.place(&self.rules(), [0.0; 2], scale);
        scene.place(&self.stroke(snapshot.stroke), [0.0; 2], scale);
        for &(at, mark) in &snapshot.marks {
            scene.place(&self.swollen(&mark.draw()), corner(at), scale);
        }
        for &([a, b], mark) in &snapshot.edge_marks {
            let ([ax, ay], [bx, by], inset) = (corner(a), corner(b), (1.0 - EDGE_MARK) * cell / 2.0);
            scene.place(&mark.draw(), [(ax + bx) / 2.0 + inset, (ay + by) / 2.0 + inset], EDGE_MARK * scale);
        }
        for (&at, number) in &snapshot.numbers {
            let [x, y] = corner(at);
            scene.label([x + 0.5 * cell, y + 0.36 * cell], 14.0 * scale, INK, &number.to_string());
        }
        scene.place(&self.sign_layer(), [0.0; 2], scale);
        scene
    }

    /// The grid with its labels, which keep their size however small the cells are.
    pub fn draw_labelled(&self, snapshot: &Snapshot, cell: f32) -> Scene {
        let grid = self.draw(snapshot, cell);
        let top = 2.0 * LABEL_SIZE;
        let mut scene = Scene::new(MARGIN + grid.width + 2.0, top + grid.height + 2.0);
        scene.place(&grid, [MARGIN, top], 1.0);
        let digits = self.row_name(self.side() - 1).len().max(2) as f32;
        let most = ((self.side() as f32 * cell / (0.8 * digits * LABEL_SIZE)) as usize).max(1);
        for index in (0..self.side()).filter(|&index| self.is_labelled(index, most)) {
            let along = (index as f32 + 0.5) * cell;
            if index < self.columns {
                scene.label([MARGIN + along, top / 2.0], LABEL_SIZE, FAINT, &self.column_name(index));
            }
            if index < self.rows {
                scene.label([MARGIN / 2.0, top + along], LABEL_SIZE, FAINT, &self.row_name(index));
            }
        }
        scene
    }
}

fn centre(at: Pos) -> [f32; 2] {
    [(at.col as f32 + 0.5) * CELL, (at.row as f32 + 0.5) * CELL]
}
