//! The key to a picture. It is made from what the picture holds, so it can neither lack an entry nor have one too many.

use std::collections::BTreeSet;

use triline_core::puzzle::Relation;

use crate::look::{CELL, Look, Mark, draw_sign};
use crate::panel::Panel;
use crate::scene::{FAINT, Paint, RED, Scene, Shape, room_for};
use crate::snapshot::Snapshot;

const TEXT_SIZE: f32 = 11.0;
const ICON_SIZE: f32 = 16.0;

#[derive(Default)]
pub(crate) struct Legend {
    pub looks: BTreeSet<Look>,
    pub marks: BTreeSet<Mark>,
    has_stroke: bool,
}

impl Legend {
    pub fn add(&mut self, panel: &Panel, snapshot: &Snapshot) {
        self.looks.extend(snapshot.cells.values());
        if snapshot.cells.len() < panel.rows * panel.columns && !panel.is_sketch() && snapshot.stroke.is_none() {
            self.looks.insert(snapshot.ground);
        }
        self.marks.extend(snapshot.marks.iter().map(|&(_, mark)| mark));
        self.marks.extend(snapshot.edge_marks.iter().map(|&(_, mark)| mark));
        self.has_stroke |= snapshot.stroke.is_some();
    }

    /// Each icon, one cell in size, and what it means.
    pub fn entries(&self, panel: &Panel) -> Vec<(Scene, String)> {
        let mut entries = Vec::new();
        for look in &self.looks {
            let mut icon = look.draw(panel.style);
            icon.add(Shape::Rect([1.0, 1.0, CELL - 2.0, CELL - 2.0], Paint::Stroke(FAINT, 2.0)));
            entries.push((icon, look.name(panel.style)));
        }
        for (relation, meaning) in [(Relation::Same, "alike"), (Relation::Different, "different")] {
            if panel.signs.iter().any(|sign| sign.relation() == relation) {
                let (mut sign, mut icon) = (Scene::default(), Scene::new(CELL, CELL));
                draw_sign(&mut sign, relation, [0.0; 2]);
                icon.place(&sign, [CELL / 2.0; 2], 2.4);
                entries.push((icon, format!("neighbours are {meaning}")));
            }
        }
        entries.extend(self.marks.iter().map(|mark| (mark.draw(), mark.name().into())));
        if self.has_stroke {
            let mut icon = Scene::new(CELL, CELL);
            icon.add(Shape::Line([0.0, CELL / 2.0, CELL, CELL / 2.0], RED, 5.0));
            entries.push((icon, "three in a line".into()));
        }
        entries
    }
}

/// Sets entries in rows that are `room` wide, from a top left corner. Returns where they end.
pub(crate) fn draw_entries(
    scene: &mut Scene,
    [left, mut top]: [f32; 2],
    room: f32,
    entries: &[(Scene, String)],
) -> f32 {
    let mut x = left;
    for (icon, meaning) in entries {
        let width = ICON_SIZE + 12.0 + room_for(meaning, TEXT_SIZE);
        if x + width > left + room && x > left {
            x = left;
            top += ICON_SIZE + 4.0;
        }
        scene.place(icon, [x, top], ICON_SIZE / CELL);
        scene.text([x + ICON_SIZE + 4.0, top + 12.0], TEXT_SIZE, FAINT, width, meaning);
        x += width.ceil();
    }
    top + ICON_SIZE + 4.0
}
