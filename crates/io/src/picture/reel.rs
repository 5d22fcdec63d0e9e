//! A film laid out frame by frame, for a GIF.

use triline_core::trace::Action;

use super::film::Film;
use super::lane::Lane;
use super::legend::draw_entries;
use super::panel::MARGIN;
use super::plate::Plate;
use super::scene::{FAINT, INK, LEADING, Scene, wrapped};

const GRID_SIDE: f32 = 504.0;
const LEAST_ROOM: f32 = 350.0;
const TEXT_SIZE: f32 = 12.0;
const TREE_WIDTH: f32 = 120.0;
/// In hundredths of a second: the whole film if it is long, and its first and last frames.
const RUNNING_TIME: usize = 4000;
const OPENING_TIME: u16 = 150;
const CLOSING_TIME: u16 = 400;

/// Each frame, with the hundredths of a second that it stays. Once `is_stopped`, only the last frame follows.
pub(super) fn scenes(film: &Film, is_stopped: &dyn Fn() -> bool) -> impl Iterator<Item = (Scene, u16)> {
    let layout = Layout::new(film);
    let last = film.frames() - 1;
    let beat = (RUNNING_TIME / (last + 1)).clamp(8, if film.is_search() { 60 } else { 150 }) as u16;
    let mut plates: Vec<Plate> = film.lanes.iter().map(|lane| Plate::blank(lane.ground)).collect();
    let mut has_skipped = false;
    (0..=last).filter_map(move |frame| {
        let shots = || film.lanes.iter().map(|lane| lane.shots.get(frame));
        shots().zip(&mut plates).for_each(|(shot, plate)| shot.into_iter().for_each(|shot| shot.apply(plate)));
        if frame < last && (has_skipped || is_stopped()) {
            has_skipped = true;
            return None;
        }
        let has_conflict = shots().flatten().any(|shot| shot.action == Action::Conflict);
        let delay = match frame {
            _ if frame == last => CLOSING_TIME,
            0 => OPENING_TIME,
            _ => beat * (1 + u16::from(has_conflict)),
        };
        Some((layout.frame(&plates, frame, has_skipped), delay))
    })
}

/// What is the same in every frame.
struct Layout<'a> {
    film: &'a Film,
    cell: f32,
    /// The width of a lane's text.
    room: f32,
    introduction_height: f32,
    caption_height: f32,
    legend: Vec<(Scene, String)>,
    note: String,
}

impl<'a> Layout<'a> {
    fn new(film: &'a Film) -> Self {
        let cell = film.panel.cell_within(GRID_SIDE);
        let tree = if film.is_search() { TREE_WIDTH + 16.0 } else { 0.0 };
        let room = (film.panel.columns as f32 * cell + tree).max(LEAST_ROOM).ceil();
        let height = |texts: &mut dyn Iterator<Item = &String>| {
            let lines = texts.map(|text| wrapped(text, TEXT_SIZE, room).len()).max().unwrap_or(0);
            (lines as f32 * LEADING * TEXT_SIZE).ceil()
        };
        Self {
            film,
            cell,
            room,
            introduction_height: height(&mut film.lanes.iter().map(|lane| &lane.introduction)),
            caption_height: height(&mut film.lanes.iter().flat_map(|lane| &lane.shots).map(|shot| &shot.caption)),
            legend: film.legend_entries(),
            note: format!("{} {}", film.rule(), film.thinning()),
        }
    }

    fn frame(&self, plates: &[Plate], frame: usize, has_skipped: bool) -> Scene {
        let lanes = self.film.lanes.iter().zip(plates).map(|(lane, plate)| self.lane(lane, plate, frame));
        let lanes = Scene::tiled(&lanes.collect::<Vec<_>>(), 3);
        let mut scene = Scene::new(lanes.width.max(MARGIN + self.room) + 8.0, 0.0);
        let room = scene.width - MARGIN - 16.0;
        scene.text([MARGIN, 28.0], 16.0, INK, room, &self.film.title);
        scene.place(&lanes, [0.0, 38.0], 1.0);
        let mut top = draw_entries(&mut scene, [MARGIN, lanes.height + 44.0], room, &self.legend);
        top = scene.paragraph([MARGIN, top + 2.0], 11.0, FAINT, room, &self.note);
        if has_skipped {
            scene.text([MARGIN, top + 11.0], 11.0, FAINT, room, "Drawing was stopped, and frames are missing.");
        }
        scene.height = (top + 20.0).ceil();
        scene
    }

    fn lane(&self, lane: &Lane, plate: &Plate, frame: usize) -> Scene {
        let index = frame.min(lane.shots.len() - 1);
        let shot = &lane.shots[index];
        let mut scene = Scene::new(MARGIN + self.room + 12.0, 0.0);
        scene.text([MARGIN, 15.0], 14.0, INK, self.room, &lane.name);
        let mut top = if lane.name.is_empty() { 0.0 } else { 22.0 };
        scene.paragraph([MARGIN, top], TEXT_SIZE, FAINT, self.room, &lane.introduction);
        top += self.introduction_height;
        let grid = self.film.panel.draw_labelled(plate, self.cell);
        scene.place(&grid, [0.0, top], 1.0);
        if let Some(tree) = &lane.tree {
            scene.place(&tree.draw(index, [TREE_WIDTH, grid.height - 40.0]), [grid.width + 12.0, top + 24.0], 1.0);
        }
        top += grid.height.ceil() + 6.0;
        scene.paragraph([MARGIN, top], TEXT_SIZE, INK, self.room, &shot.caption);
        top += self.caption_height;
        if lane.tree.is_some() {
            let (nodes, conflicts) = (shot.stats.nodes, shot.stats.conflicts);
            let counters = format!("nodes {nodes} · conflicts {conflicts} · depth {}", shot.depth);
            top = scene.paragraph([MARGIN, top], TEXT_SIZE, FAINT, self.room, &counters);
        }
        scene.height = top.ceil() + 4.0;
        scene
    }
}
