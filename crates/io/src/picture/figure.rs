//! Still pictures: a puzzle beside its solution, or a board.

use std::io::Write;

use triline_core::no3::Board;
use triline_core::puzzle::{Grid, Puzzle};

use super::panel::{Look, MARGIN, Origin, Panel, looks_of};
use super::scene::{FAINT, INK, Scene, room_for};
use super::{Kind, Paper};
use crate::WriteError;

const PADDING: f32 = 16.0;
/// The most cells in one file; past it, viewers give up.
const MOST_CELLS: usize = 1_100_000;

/// One titled picture.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(super) title: String,
    panel: Panel,
    /// Side by side, each with its caption.
    parts: Vec<(String, Vec<Look>)>,
    pub(super) legend: String,
}

impl Figure {
    /// A puzzle alone.
    pub fn puzzle(title: &str, puzzle: &Puzzle) -> Self {
        let parts = vec![("Puzzle".into(), looks_of(puzzle, puzzle.clues(), Look::Empty, Look::Cell))];
        let legend =
            format!("A dot marks a given cell.{}", if puzzle.unique_lines() { " Lines are unique." } else { "" });
        Self { title: title.into(), panel: Panel::of_puzzle(puzzle), parts, legend }
    }

    /// A puzzle beside its solution or, where there is none to show, beside a blank grid under words that say why.
    pub fn solved(title: &str, puzzle: &Puzzle, solution: Result<&Grid, &str>) -> Self {
        let mut figure = Self::puzzle(title, puzzle);
        figure.parts.push(match solution {
            Ok(solution) => ("Solution".into(), looks_of(puzzle, solution, Look::Empty, Look::Cell)),
            Err(why) => (why.into(), vec![Look::Empty; puzzle.clues().cells().len()]),
        });
        figure
    }

    /// A board with its blocked squares.
    pub fn board(title: &str, board: &Board, caption: &str) -> Self {
        let looks = board.squares().iter().map(|&square| Look::of_square(square, Origin::Solved)).collect();
        let legend = format!("= marks a blocked square. Lines: {}.", board.lines());
        Self { title: title.into(), panel: Panel::of_board(board), parts: vec![(caption.into(), looks)], legend }
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = (&str, Scene)> {
        self.parts.iter().map(|(caption, looks)| (caption.as_str(), self.panel.draw(looks)))
    }

    fn scene(&self) -> Scene {
        let scale = self.panel.scale(720.0);
        let (mut scene, indent) = (Scene::new(PADDING, 0.0), MARGIN * scale);
        for (caption, part) in self.parts() {
            let width = (part.width * scale).max(indent + room_for(caption, 14.0)).ceil();
            scene.text([scene.width + indent, 58.0], 14.0, INK, width, caption);
            scene.place(&part, [scene.width, 66.0], scale);
            (scene.width, scene.height) = (scene.width + width + PADDING, (66.0 + part.height * scale + 36.0).ceil());
        }
        let needed = room_for(&self.legend, 11.0).max(room_for(&self.title, 18.0).min(900.0));
        scene.width = scene.width.max(needed + indent + 2.0 * PADDING).ceil();
        let room = scene.width - indent - PADDING;
        scene.text([PADDING + indent, 32.0], 18.0, INK, room, &self.title);
        scene.text([PADDING + indent, scene.height - 16.0], 11.0, FAINT, room, &self.legend);
        scene
    }
}

/// Writes the figures as one file. Only a PDF uses `paper`.
#[cfg_attr(not(feature = "pdf"), expect(unused_variables))]
pub fn write_figures(out: &mut dyn Write, figures: &[Figure], kind: Kind, paper: Paper) -> Result<(), WriteError> {
    let cells: usize = figures.iter().flat_map(|figure| &figure.parts).map(|(_, looks)| looks.len()).sum();
    if cells > MOST_CELLS {
        return Err(WriteError::CannotHold(format!(
            "a picture holds at most {MOST_CELLS} cells, and this one has {cells}"
        )));
    }
    let scenes = || figures.iter().map(Figure::scene).collect::<Vec<_>>();
    #[cfg(any(feature = "svg", feature = "png"))]
    let tiled = || Scene::tiled(&scenes(), (figures.len() / 2).isqrt().max(1));
    match kind {
        #[cfg(feature = "html")]
        Kind::Html => super::html::write_page(out, figures),
        #[cfg(feature = "svg")]
        Kind::Svg => {
            Ok(writeln!(out, "{}", super::svg::document(&tiled(), figures.first().map_or("", |figure| &figure.title)))?)
        }
        #[cfg(feature = "png")]
        Kind::Png => super::png::write(out, &tiled()),
        #[cfg(feature = "gif")]
        Kind::Gif => super::gif::write(out, [(tiled(), 0)].into_iter()),
        #[cfg(feature = "pdf")]
        Kind::Pdf => super::pdf::write(out, super::pdf::flow(&scenes(), paper).into_iter()),
        #[allow(unreachable_patterns, reason = "it is reached when a feature is off")]
        _ => Err(super::not_built(kind)),
    }
}
