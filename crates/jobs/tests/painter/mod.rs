//! Screens with a game on them, in the manner of other programs, drawn from a puzzle of our own.

use image::{Rgb, RgbImage};
use triline_core::Pos;
use triline_core::puzzle::{Colour, Grid, Puzzle, Relation};

type Paint = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    /// Suns and moons between faint lines, with the givens shaded.
    Tango,
    /// The same with a star and a triangle.
    Themed,
    /// Red and blue tiles with gaps between them, and a lock on each given.
    Tiles,
    /// White, blue and grey squares, with a dot on each given.
    Squares,
    /// Black `0` and `1`, and the player's in blue.
    Digits,
}

/// One side of a cell is 1, and its middle is 0.
struct Spot {
    x: f32,
    y: f32,
    colour: Option<Colour>,
    is_given: bool,
    is_dark: bool,
}

impl Spot {
    fn either(&self, light: Paint, dark: Paint) -> Paint {
        if self.is_dark { dark } else { light }
    }

    fn distance_to_side(&self) -> f32 {
        0.5 - self.x.abs().max(self.y.abs())
    }

    fn radius(&self) -> f32 {
        self.x.hypot(self.y)
    }

    fn tango(&self, is_themed: bool) -> Paint {
        let Self { x, y, .. } = *self;
        let is_sun = self.radius() < if is_themed { 0.2 + 0.06 * (6.0 * y.atan2(x)).cos() } else { 0.24 };
        let is_moon =
            if is_themed { y < 0.2 && 2.0 * x.abs() < y + 0.25 } else { is_sun && (x + 0.13).hypot(y + 0.11) > 0.22 };
        match self.colour {
            _ if self.distance_to_side() < 0.012 => self.either([226, 223, 217], [72, 76, 82]),
            Some(Colour::White) if is_sun => [255, 175, 35],
            Some(Colour::Blue) if is_moon => [70, 130, 230],
            _ if self.is_given => self.either([237, 235, 230], [54, 58, 64]),
            _ => self.either([255; 3], [27, 31, 35]),
        }
    }

    fn tile(&self) -> Paint {
        let is_lock = self.is_given && self.x.abs() < 0.13 && self.y.abs() < 0.15;
        match self.colour {
            _ if self.distance_to_side() < 0.045 => self.either([255; 3], [30; 3]),
            None => self.either([232; 3], [46; 3]),
            Some(colour) => [[194, 75, 49], [53, 184, 213]][colour as usize]
                .map(|channel| if is_lock { channel / 4 * 3 } else { channel }),
        }
    }

    fn square(&self) -> Paint {
        match self.colour {
            _ if self.distance_to_side() < 0.025 => [60; 3],
            Some(colour) if self.is_given && self.radius() < 0.1 => [[110; 3], [210; 3]][colour as usize],
            Some(colour) => [[255; 3], [0, 102, 204]][colour as usize],
            None => [204; 3],
        }
    }

    fn digit(&self) -> Paint {
        let is_ink = match self.colour {
            Some(Colour::White) => (0.17..0.26).contains(&(1.6 * self.x).hypot(self.y)),
            Some(Colour::Blue) => self.y.abs() < 0.26 && (self.x.abs() < 0.035 || self.y > 0.2 && self.x.abs() < 0.12),
            None => false,
        };
        match () {
            () if self.distance_to_side() < 0.02 => [128; 3],
            () if is_ink && self.is_given => self.either([0; 3], [240; 3]),
            () if is_ink => self.either([30, 90, 230], [90, 160, 255]),
            () => self.either([250; 3], [24; 3]),
        }
    }
}

/// The stroke of a sign or its backing, if one is at this point of the grid.
fn sign_at(puzzle: &Puzzle, [x, y]: [f32; 2], is_dark: bool) -> Option<Paint> {
    puzzle.signs().iter().find_map(|sign| {
        let [a, b] = sign.cells();
        let (x, y) = ((x - (a.col + b.col + 1) as f32 / 2.0).abs(), (y - (a.row + b.row + 1) as f32 / 2.0).abs());
        let is_stroke = match sign.relation() {
            Relation::Same => x < 0.085 && (0.022..0.048).contains(&y),
            Relation::Different => x.max(y) < 0.065 && (x - y).abs() < 0.02,
        };
        let paints = if is_dark { [[27, 31, 35], [200, 190, 170]] } else { [[255; 3], [130, 105, 70]] };
        (x.max(y) < 0.14).then_some(paints[usize::from(is_stroke)])
    })
}

/// The grid alone, with cells of this many pixels.
pub fn grid(manner: Manner, puzzle: &Puzzle, position: &Grid, cell: f32, is_dark: bool) -> RgbImage {
    let paint = |[x, y]: [f32; 2]| {
        let at = Pos::new(y as usize, x as usize);
        let is_given = puzzle.clues().get(at).is_some();
        let spot = Spot { x: x.fract() - 0.5, y: y.fract() - 0.5, colour: position.get(at), is_given, is_dark };
        let sign = if spot.distance_to_side() < 0.14 { sign_at(puzzle, [x, y], is_dark) } else { None };
        sign.unwrap_or_else(|| match manner {
            Manner::Tango | Manner::Themed => spot.tango(manner == Manner::Themed),
            Manner::Tiles => spot.tile(),
            Manner::Squares => spot.square(),
            Manner::Digits => spot.digit(),
        })
    };
    let [width, height] = [position.width(), position.height()].map(|cells| (cells as f32 * cell) as u32);
    // Each pixel is the mean of four points, which smooths the edges.
    RgbImage::from_fn(width, height, |x, y| {
        let points = [[0.125, 0.375], [0.625, 0.125], [0.375, 0.875], [0.875, 0.625]];
        let paints = points.map(|[right, down]| paint([(x as f32 + right) / cell, (y as f32 + down) / cell]));
        Rgb([0, 1, 2].map(|channel| (paints.iter().map(|paint| u32::from(paint[channel])).sum::<u32>() / 4) as u8))
    })
}

/// A picture among a bar, buttons and lines of something like text.
pub fn on_a_screen(picture: &RgbImage, is_dark: bool) -> RgbImage {
    let (left, top) = (173, 91);
    let [page, ink] = if is_dark { [[14; 3], [210; 3]] } else { [[243, 242, 239], [40; 3]] };
    let below = top + picture.height();
    let mut screen = RgbImage::from_fn(picture.width() + 400, below + 150, |x, y| {
        let is_button = (below + 20..below + 60).contains(&y) && (x + 10) % 180 < 160;
        let is_text =
            (y > below + 80 || x < 140) && y % 22 < 11 && (x * 7 + y / 22 * 13) % 61 < 50 && (x * x + 3 * y) % 5 < 2;
        Rgb(if y < 50 || is_button {
            [60, 110, 200]
        } else if is_text {
            ink
        } else {
            page
        })
    });
    image::imageops::replace(&mut screen, picture, left.into(), top.into());
    screen
}

/// A black arrow with a white rim, this many pixels high, with its tip at a point.
pub fn add_pointer(picture: &mut RgbImage, [tip_x, tip_y]: [f32; 2], height: f32) {
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let (x, y) = ((x as f32 - tip_x) / height, (y as f32 - tip_y) / height);
        let is_inside = |rim: f32| {
            let is_head = x > -rim && x < 0.75 * y + rim && y + 0.3 * x < 0.8 + rim;
            is_head || (x - 0.4 * y).abs() < 0.07 + rim && (0.5..1.0 + rim).contains(&y)
        };
        if is_inside(0.07) {
            *pixel = Rgb([if is_inside(0.0) { 0 } else { 255 }; 3]);
        }
    }
}
