//! Pages that need no other file. The templates escape every text; only our own SVG and JSON go in as they are.

use std::io::Write;

use askama::Template;
use serde_json::{Value, json};
use triline_core::Pos;

use crate::DrawError;
use crate::animation::Animation;
use crate::figure::Figure;
use crate::look::{CELL, Look, Mark};
use crate::panel::Panel;
use crate::plot::Plot;
use crate::scene::Scene;
use crate::snapshot::Snapshot;
use crate::svg;
use crate::track::{AnimationFrame, Track};

/// The labels along a side that fit on a phone, and on a desk.
const FEW_LABELS: usize = 10;
const MANY_LABELS: usize = 26;

/// A label is text of the page and not of the picture, so it keeps its size when the picture shrinks.
struct Label {
    text: String,
    percent: f32,
    is_minor: bool,
}

/// A grid, with its labels and a table of its cells for screen readers.
#[derive(Template)]
#[template(path = "board.html")]
struct Board<'a> {
    panel: &'a Panel,
    snapshot: &'a Snapshot,
}

impl Board<'_> {
    fn labels(&self, count: usize, name: fn(&Panel, usize) -> String) -> Vec<Label> {
        let is_major = |index: usize| self.panel.is_labelled(index, FEW_LABELS);
        let label = |index: usize| Label {
            text: name(self.panel, index),
            percent: (1e4 * (index as f32 + 0.5) / count as f32).round() / 100.0,
            is_minor: !is_major(index),
        };
        let has_minor = self.panel.side() <= MANY_LABELS;
        (0..count).filter(|&index| has_minor || is_major(index)).map(label).collect()
    }

    fn column_labels(&self) -> Vec<Label> {
        self.labels(self.panel.columns, Panel::column_name)
    }

    fn row_labels(&self) -> Vec<Label> {
        self.labels(self.panel.rows, Panel::row_name)
    }

    /// Each cell of a puzzle, or each piece of a board, by rows.
    fn spoken(&self) -> Vec<Vec<String>> {
        let say = |at: Pos| {
            let step = self.snapshot.numbers.get(&at).map_or(String::new(), |number| format!(", step {number}"));
            format!("{} {}{step}", self.panel.place_name(at), self.snapshot.look(at).name(self.panel.style))
        };
        let row = |row: usize| -> Vec<String> {
            if !self.panel.is_board() {
                return (0..self.panel.columns).map(|col| say(Pos::new(row, col))).collect();
            }
            let cells = self.snapshot.cells.range(Pos::new(row, 0)..Pos::new(row + 1, 0));
            cells.filter(|(_, look)| matches!(look, Look::Piece(_))).map(|(&at, _)| say(at)).collect()
        };
        (0..self.panel.rows).map(row).filter(|row| !row.is_empty()).collect()
    }

    fn picture(&self) -> String {
        svg::elements(&self.panel.draw(self.snapshot, CELL))
    }
}

fn legend(entries: Vec<(Scene, String)>) -> Vec<(String, String)> {
    entries.into_iter().map(|(icon, meaning)| (svg::elements(&icon), meaning)).collect()
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    title: &'a str,
    figures: &'a [Figure],
}

pub(crate) fn write_page(out: &mut dyn Write, figures: &[Figure]) -> Result<(), DrawError> {
    Ok(Page { title: figures.first().map_or("", |figure| &figure.title), figures }.write_into(out)?)
}

#[derive(Template)]
#[template(path = "comparison.html")]
struct ComparisonPage<'a> {
    title: &'a str,
    plot: &'a Plot<'a>,
    picture: String,
    header: &'a [String],
    by_size: Vec<&'a [Vec<String>]>,
}

/// Writes a page with `scene`, which is the drawing of `plot`, and with its table and command.
pub(crate) fn write_comparison(out: &mut dyn Write, plot: &Plot<'_>, scene: &Scene) -> Result<(), DrawError> {
    let picture = svg::document(scene, "Nodes and time against size. The table below has the figures.");
    let table = plot.comparison.table();
    let by_size = table[1..].chunk_by(|one, other| one[0] == other[0]).collect();
    Ok(ComparisonPage { title: plot.title, plot, picture, header: &table[0], by_size }.write_into(out)?)
}

/// A page for the author of a program that was judged.
#[derive(Debug, Default)]
pub struct Feedback {
    /// The page's heading.
    pub title: String,
    /// A sentence on how the program did.
    pub summary: String,
    /// A picture of the case that failed, if one did.
    pub figure: Option<Figure>,
    /// Texts such as that case's input, each after its heading.
    pub texts: Vec<(&'static str, String)>,
    /// For each case: its name, its result, and the reason for that.
    pub cases: Vec<[String; 3]>,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage<'a> {
    title: &'a str,
    feedback: &'a Feedback,
}

impl Feedback {
    /// Writes the page to `out`, and fails only if `out` does.
    pub fn write(&self, out: &mut dyn Write) -> Result<(), DrawError> {
        Ok(FeedbackPage { title: &self.title, feedback: self }.write_into(out)?)
    }
}

#[derive(Template)]
#[template(path = "player.html")]
struct Player<'a> {
    title: &'a str,
    animation: &'a Animation,
    /// The id and SVG of everything that the script puts together.
    sprites: Vec<(String, String)>,
    data: String,
}

/// The page is written at its last frame, so that it shows the result without scripts.
pub(crate) fn write_player(out: &mut dyn Write, animation: &Animation) -> Result<(), DrawError> {
    let panel = &animation.panel;
    let ground = animation.tracks.first().map_or(Look::Empty, |track| track.ground);
    let mut legend = animation.legend();
    legend.looks.remove(&ground);
    let styles = StyleTable {
        columns: panel.columns,
        looks: [ground].into_iter().chain(legend.looks).collect(),
        marks: legend.marks.into_iter().collect(),
    };
    let mut sprites = vec![
        ("ground".to_owned(), panel.ground(ground)),
        ("rules".to_owned(), panel.rules()),
        ("signs".to_owned(), panel.sign_layer()),
        ("stroke".to_owned(), panel.stroke(animation.tracks.iter().find_map(|track| track.last().stroke))),
    ];
    sprites.extend((0..).zip(&styles.looks).map(|(index, &look)| (format!("look{index}"), panel.sprite(look))));
    sprites.extend((0..).zip(&styles.marks).map(|(index, mark)| (format!("mark{index}"), panel.swollen(&mark.draw()))));
    let data = json!({
        "cell": CELL,
        "isBoard": panel.is_board(),
        "isSketch": panel.is_sketch(),
        "columnNames": (0..panel.columns).map(|col| panel.column_name(col)).collect::<Vec<_>>(),
        "rowNames": (0..panel.rows).map(|row| panel.row_name(row)).collect::<Vec<_>>(),
        "lookNames": styles.looks.iter().map(|look| look.name(panel.style)).collect::<Vec<_>>(),
        "tracks": animation.tracks.iter().map(|track| styles.track(track)).collect::<Vec<_>>(),
    });
    let player = Player {
        title: &animation.title,
        animation,
        sprites: sprites.into_iter().map(|(id, scene)| (id, svg::elements(&scene))).collect(),
        // Nothing in a script element may look like a tag.
        data: data.to_string().replace('<', "\\u003c"),
    };
    Ok(player.write_into(out)?)
}

/// The looks and marks of an animation, which its data names by number. Look 0 is the ground.
struct StyleTable {
    columns: usize,
    looks: Vec<Look>,
    marks: Vec<Mark>,
}

impl StyleTable {
    fn track(&self, track: &Track) -> Value {
        let tree = track.tree.as_ref().map(|tree| {
            let nodes = tree.nodes.iter().map(|node| [node.parent, node.column, node.depth]);
            let wedges = tree.wedges.iter().map(|wedge| [wedge.frame, wedge.node, wedge.column, wedge.depth]);
            let moments = tree.moments.iter().map(|now| [now.nodes, now.here, now.columns, now.depth]);
            json!({
                "nodes": nodes.collect::<Vec<_>>(),
                "wedges": wedges.collect::<Vec<_>>(),
                "moments": moments.collect::<Vec<_>>(),
                "conflicts": tree.conflicts,
                "solutions": tree.solutions,
            })
        });
        json!({ "frames": track.frames.iter().map(|frame| self.frame(frame)).collect::<Vec<_>>(), "tree": tree })
    }

    fn frame(&self, frame: &AnimationFrame) -> Value {
        json!({
            "action": frame.action.name(),
            "changes": self.numbered(&frame.changes, &self.looks),
            "marks": self.numbered(&frame.marks, &self.marks),
            "hasStroke": frame.stroke.is_some(),
            "caption": frame.caption,
            "gap": frame.gap,
            "focus": frame.focus().map(|at| at.index(self.columns)),
            "counts": [frame.step, frame.stats.nodes, frame.stats.conflicts, frame.depth as u64],
        })
    }

    fn numbered<T: PartialEq>(&self, cells: &[(Pos, T)], all: &[T]) -> Vec<[usize; 2]> {
        let number = |one: &T| all.iter().position(|known| known == one).unwrap_or_default();
        cells.iter().map(|(at, one)| [at.index(self.columns), number(one)]).collect()
    }
}
