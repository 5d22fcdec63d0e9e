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
    /// Large rings and discs, with a dot on each given. The second theme is beige.
    Stones,
    /// Smaller ones, with large grey signs. An `=` between two rows stands upright.
    StonesAndSigns,
    /// Tiles with wide gaps, and signs on round badges. A bolt stands for `×`.
    Badges,
    /// Tiles on a wallpaper. Givens and moves look alike.
    Wallpaper,
    /// Digits in cells that are higher than wide. Givens and moves look alike.
    Terminal,
}

impl Manner {
    pub const ALL: [Self; 10] = [
        Self::Tango,
        Self::Themed,
        Self::Tiles,
        Self::Squares,
        Self::Digits,
        Self::Stones,
        Self::StonesAndSigns,
        Self::Badges,
        Self::Wallpaper,
        Self::Terminal,
    ];

    pub fn has_signs(self) -> bool {
        matches!(self, Self::Tango | Self::Themed | Self::StonesAndSigns | Self::Badges)
    }

    pub fn marks_givens(self) -> bool {
        !matches!(self, Self::Wallpaper | Self::Terminal)
    }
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

    fn stone(&self, radius: f32) -> Paint {
        let is_dot = self.is_given && self.distance_to_side() > 0.455;
        match self.colour {
            _ if self.distance_to_side() < 0.018 => self.either([221; 3], [160, 155, 140]),
            Some(colour) if is_dot => [[204; 3], [102; 3]][colour as usize],
            Some(Colour::White) if self.radius() < radius - 0.035 => self.either([255; 3], [246, 236, 196]),
            Some(_) if self.radius() < radius => [0; 3],
            _ => self.either([255; 3], [246, 236, 196]),
        }
    }

    /// Unless this is in the gap between tiles.
    fn plain_tile(&self, gap: f32, paints: [Paint; 2]) -> Option<Paint> {
        let [x, y] = [self.x, self.y].map(|offset| (offset.abs() - (0.43 - gap / 2.0)).max(0.0));
        (x.hypot(y) < 0.07).then(|| self.colour.map_or([84; 3], |colour| paints[colour as usize]))
    }

    /// A given has a darker triangle.
    fn badge_tile(&self) -> Paint {
        let is_shaded = self.is_given && self.x + self.y < 0.0 && self.distance_to_side() > 0.17;
        let tile = self.plain_tile(0.18, [[242, 220, 135], [190, 202, 250]]);
        tile.map_or([66; 3], |paint| paint.map(|channel| if is_shaded { channel - channel / 8 } else { channel }))
    }

    fn digit(&self) -> Paint {
        if self.distance_to_side() < 0.02 { [128; 3] } else { self.digit_alone() }
    }

    fn digit_alone(&self) -> Paint {
        let is_ink = match self.colour {
            Some(Colour::White) => (0.17..0.26).contains(&(1.6 * self.x).hypot(self.y)),
            Some(Colour::Blue) => self.y.abs() < 0.26 && (self.x.abs() < 0.035 || self.y > 0.2 && self.x.abs() < 0.12),
            None => false,
        };
        match () {
            () if is_ink && self.is_given => self.either([0; 3], [240; 3]),
            () if is_ink => self.either([30, 90, 230], [90, 160, 255]),
            () => self.either([250; 3], [24; 3]),
        }
    }
}

/// The stroke of a sign or its backing, if one is at this point of the grid.
fn sign_at(manner: Manner, puzzle: &Puzzle, [x, y]: [f32; 2], is_dark: bool) -> Option<Paint> {
    puzzle.signs().iter().find_map(|sign| {
        let [a, b] = sign.cells();
        let (x, y) = (x - (a.col + b.col + 1) as f32 / 2.0, y - (a.row + b.row + 1) as f32 / 2.0);
        if x.abs().max(y.abs()) > 0.2 {
            return None;
        }
        let (scale, is_backed, paints) = match manner {
            Manner::Badges => (1.1, x.hypot(y) < 0.2, [[240, 220, 210], [50; 3]]),
            Manner::StonesAndSigns => {
                (1.5, x.abs().max(y.abs()) < 0.17, [if is_dark { [246, 236, 196] } else { [255; 3] }, [153; 3]])
            }
            _ if is_dark => (1.0, x.abs().max(y.abs()) < 0.14, [[27, 31, 35], [200, 190, 170]]),
            _ => (1.0, x.abs().max(y.abs()) < 0.14, [[255; 3], [130, 105, 70]]),
        };
        let is_upright = manner == Manner::StonesAndSigns && a.row != b.row;
        let [x, y] = if is_upright { [y, x] } else { [x, y] }.map(|offset| offset / scale);
        let is_stroke = match sign.relation() {
            Relation::Same => x.abs() < 0.085 && (0.022..0.048).contains(&y.abs()),
            Relation::Different if manner == Manner::Badges => {
                y.abs() < 0.12 && (x + 0.6 * y - 0.045 * (y / 0.012).clamp(-1.0, 1.0)).abs() < 0.025
            }
            Relation::Different => x.abs().max(y.abs()) < 0.065 && (x.abs() - y.abs()).abs() < 0.02,
        };
        is_backed.then_some(paints[usize::from(is_stroke)])
    })
}

/// Dark streaks in all directions.
fn wallpaper([x, y]: [f32; 2]) -> Paint {
    let is_streak = |phase: f32| phase.rem_euclid(1.0) < 0.12;
    [if is_streak(1.3 * x + 0.7 * y + (2.1 * y).sin()) || is_streak(0.9 * y - 1.1 * x + (1.7 * x).sin()) {
        58
    } else {
        18
    }; 3]
}

/// The grid alone, with cells that are this many pixels wide.
pub fn grid(manner: Manner, puzzle: &Puzzle, position: &Grid, cell: f32, is_dark: bool) -> RgbImage {
    let paint = |[x, y]: [f32; 2]| {
        let at = Pos::new(y as usize, x as usize);
        let is_given = puzzle.clues().get(at).is_some();
        let spot = Spot { x: x.fract() - 0.5, y: y.fract() - 0.5, colour: position.get(at), is_given, is_dark };
        let sign = if spot.distance_to_side() < 0.2 { sign_at(manner, puzzle, [x, y], is_dark) } else { None };
        sign.unwrap_or_else(|| match manner {
            Manner::Tango | Manner::Themed => spot.tango(manner == Manner::Themed),
            Manner::Tiles => spot.tile(),
            Manner::Squares => spot.square(),
            Manner::Digits => spot.digit(),
            Manner::Stones => spot.stone(0.42),
            Manner::StonesAndSigns => spot.stone(0.3),
            Manner::Badges => spot.badge_tile(),
            Manner::Wallpaper => {
                spot.plain_tile(0.1, [[255, 128, 0], [0, 128, 255]]).unwrap_or_else(|| wallpaper([x, y]))
            }
            Manner::Terminal if spot.distance_to_side() < 0.02 => spot.digit(),
            Manner::Terminal => Spot { y: 1.4 * spot.y, is_given: true, ..spot }.digit_alone(),
        })
    };
    let cell = [cell, if manner == Manner::Terminal { 1.4 * cell } else { cell }];
    let [width, height] =
        [position.width() as f32 * cell[0], position.height() as f32 * cell[1]].map(|side| side as u32);
    // Each pixel is the mean of four points, which smooths the edges.
    RgbImage::from_fn(width, height, |x, y| {
        let points = [[0.125, 0.375], [0.625, 0.125], [0.375, 0.875], [0.875, 0.625]];
        let paints = points.map(|[right, down]| paint([(x as f32 + right) / cell[0], (y as f32 + down) / cell[1]]));
        Rgb([0, 1, 2].map(|channel| (paints.iter().map(|paint| u32::from(paint[channel])).sum::<u32>() / 4) as u8))
    })
}

/// A picture with a margin of one colour round it.
pub fn with_margin(picture: &RgbImage, margin: u32, paint: Paint) -> RgbImage {
    let mut page = RgbImage::from_pixel(picture.width() + 2 * margin, picture.height() + 2 * margin, Rgb(paint));
    image::imageops::replace(&mut page, picture, margin.into(), margin.into());
    page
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
