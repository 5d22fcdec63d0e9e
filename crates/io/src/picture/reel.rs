//! A film laid out frame by frame, for a GIF.

use triline_core::trace::Action;

use super::film::{Film, Lane, Shot, draw_mark};
use super::panel::{CELL, MARGIN, Panel};
use super::scene::{FAINT, INK, Scene, room_for};

const LEAST_LANE_WIDTH: f32 = 340.0;

/// Each frame, with the hundredths of a second that it stays. A long film runs faster.
pub(super) fn scenes(film: &Film) -> impl Iterator<Item = (Scene, u16)> {
    let (timeline, note) = (film.timeline(), film.note());
    let (frames, beat) = (timeline.len(), (2000 / timeline.len().max(1)).clamp(8, 45) as u16);
    timeline.into_iter().enumerate().map(move |(index, shown)| {
        let shots = || film.lanes.iter().zip(&shown).map(|(lane, &shot)| (lane, &lane.shots[shot]));
        let lanes = Scene::tiled(&shots().map(|(lane, shot)| lane_scene(film, lane, shot)).collect::<Vec<_>>(), 3);
        let mut scene = Scene::new(lanes.width + 12.0, lanes.height + 88.0);
        scene.text([MARGIN + 8.0, 28.0], 16.0, INK, scene.width - MARGIN, &film.title);
        scene.place(&lanes, [8.0, 36.0], 1.0);
        let mut left = MARGIN + 8.0;
        for &(action, name) in film.legend() {
            let mut mark = Scene::default();
            draw_mark(&mut mark, action, [0.0, 0.0]);
            scene.place(&mark, [left, scene.height - 46.0], 18.0 / CELL);
            scene.text([left + 21.0, scene.height - 33.0], 11.0, FAINT, 200.0, name);
            left += 26.0 + room_for(name, 11.0);
        }
        scene.text([MARGIN + 8.0, scene.height - 12.0], 11.0, FAINT, scene.width, &note);
        let has_conflict =
            shots().any(|(_, shot)| shot.marks.first().is_some_and(|&(_, action)| action == Action::Conflict));
        (
            scene,
            if index + 1 == frames {
                300
            } else if index == 0 {
                100
            } else {
                beat * (1 + u16::from(has_conflict))
            },
        )
    })
}

fn lane_scene(film: &Film, lane: &Lane, shot: &Shot) -> Scene {
    let mut grid = film.panel.draw(&shot.looks);
    shot.marks.iter().for_each(|&(at, action)| draw_mark(&mut grid, action, Panel::corner(at)));
    let (scale, top) = (film.panel.scale(504.0), if lane.name.is_empty() { 0.0 } else { 20.0 });
    let bottom = (top + grid.height * scale).ceil();
    let mut scene = Scene::new((grid.width * scale + 12.0).ceil().max(LEAST_LANE_WIDTH), bottom + 46.0);
    let room = 1.1 * (scene.width - MARGIN);
    scene.text([MARGIN, 15.0], 13.0, INK, room, &lane.name);
    scene.place(&grid, [(MARGIN * (1.0 - scale)).round(), top], scale);
    scene.text([MARGIN, bottom + 18.0], 12.0, INK, room, &shot.caption);
    if film.is_search {
        let counters =
            format!("nodes {}   conflicts {}   depth {}", shot.stats.nodes, shot.stats.conflicts, shot.depth);
        scene.text([MARGIN, bottom + 36.0], 12.0, FAINT, room, &counters);
    }
    scene
}
