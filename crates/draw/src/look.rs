//! What one cell looks like, and the marks that point at it.

use triline_core::no3::Square;
use triline_core::puzzle::{Colour, Level, Relation, Symbols, Technique};

use crate::scene::{AMBER, BLUE, FAINT, GREEN, GREY, INK, PAPER, PINK, PURPLE, Paint, RED, Rgb, SHADE, Scene, Shape};

/// The side of a cell as it is drawn here. A panel then scales it.
pub(crate) const CELL: f32 = 36.0;
const MIDDLE: [f32; 2] = [CELL / 2.0; 2];
/// The ground of a cell that falls at each level, easiest first. Each is darker than the last.
const LEVEL_TINTS: [Rgb; 4] = [[215, 241, 228], CREAM, [248, 196, 92], PINK];
const CREAM: Rgb = [252, 225, 173];

/// How a puzzle's two colours are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub symbols: Symbols,
    /// In black and white, with cells to pencil in.
    pub is_print: bool,
}

impl Style {
    pub fn print(symbols: Symbols) -> Self {
        Self { symbols, is_print: true }
    }

    /// Whether a colour fills its cell. Otherwise a symbol stands in it.
    fn fills(self) -> bool {
        self.symbols == Symbols::Colours && !self.is_print
    }

    pub fn word(self, colour: Colour) -> &'static str {
        match (self.symbols, colour) {
            (Symbols::Colours, Colour::White) if self.is_print => "ring",
            (Symbols::Colours, Colour::Blue) if self.is_print => "black disc",
            (symbols, _) => symbols.word(colour),
        }
    }
}

/// How a cell came by its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Origin {
    Given,
    Solved,
    Guessed,
    /// A player wrote over a given.
    Changed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Look {
    Empty,
    /// An empty cell from whose domain this colour is struck.
    Struck(Colour),
    /// An empty cell from whose domain both colours are struck.
    WipedOut,
    Cell(Colour, Origin),
    /// A cell that has one colour in some solutions, and the other in the rest.
    Undetermined,
    /// A cell of a walkthrough's map, which this technique fills. The number of its step goes over it.
    Deduced(Technique),
    Open,
    Piece(Origin),
    Blocked,
    /// A search is trying the square without a piece.
    LeftEmpty,
}

impl Look {
    pub fn of_square(square: Square, origin: Origin) -> Self {
        match square {
            Square::Open => Self::Open,
            Square::Piece => Self::Piece(origin),
            Square::Blocked if origin == Origin::Guessed => Self::LeftEmpty,
            Square::Blocked => Self::Blocked,
        }
    }

    /// For a legend, and for a screen reader.
    pub fn name(self, style: Style) -> String {
        let (thing, origin) = match self {
            Self::Empty => return "empty".into(),
            Self::Struck(colour) => return format!("empty, {} struck", style.word(colour)),
            Self::WipedOut => return "empty, both struck".into(),
            Self::Undetermined => return "undetermined".into(),
            Self::Deduced(technique) => {
                return format!("{}: {technique} ({})", abbreviation(technique), technique.level());
            }
            Self::Open => return "open square".into(),
            Self::Blocked => return "blocked square".into(),
            Self::LeftEmpty => return "left empty on trial".into(),
            Self::Cell(colour, origin) => (style.word(colour), origin),
            Self::Piece(origin) => ("piece", origin),
        };
        match origin {
            Origin::Given => format!("given {thing}"),
            Origin::Solved => thing.into(),
            Origin::Guessed => format!("{thing} on trial"),
            Origin::Changed => format!("given, changed to {thing}"),
        }
    }

    pub fn ground(self, style: Style) -> Rgb {
        match self {
            Self::Empty | Self::Struck(_) | Self::WipedOut if style.fills() => GREY,
            Self::Cell(Colour::Blue, _) if style.fills() => BLUE,
            Self::Cell(_, Origin::Given) if !style.fills() => SHADE,
            Self::Undetermined if !style.is_print => CREAM,
            Self::Deduced(technique) if style.is_print && technique.level() > Level::Medium => SHADE,
            Self::Deduced(technique) if !style.is_print => LEVEL_TINTS[technique.level() as usize],
            Self::Blocked | Self::LeftEmpty => SHADE,
            _ => PAPER,
        }
    }

    pub fn draw(self, style: Style) -> Scene {
        let mut scene = Scene::new(CELL, CELL);
        let ground = self.ground(style);
        scene.add(Shape::Rect([0.0, 0.0, CELL, CELL], Paint::Fill(ground)));
        match self {
            Self::Cell(colour, origin) if style.fills() => {
                draw_origin(&mut scene, origin, if colour == Colour::Blue { PAPER } else { INK });
            }
            Self::Cell(colour, origin) => {
                draw_symbol(&mut scene, colour, style, ground);
                if matches!(origin, Origin::Guessed | Origin::Changed) {
                    let mut badge = Scene::default();
                    draw_origin(&mut badge, origin, INK);
                    scene.place(&badge, [-3.0, -3.0], 0.5);
                }
            }
            Self::Piece(origin) => {
                scene.add(disc(0.38, Paint::Fill(if style.is_print { INK } else { BLUE })));
                draw_origin(&mut scene, origin, PAPER);
            }
            Self::Struck(colour) => draw_domain(&mut scene, style, Colour::BOTH.map(|each| each == colour)),
            Self::WipedOut => draw_domain(&mut scene, style, [true; 2]),
            Self::Undetermined => scene.label(MIDDLE, 22.0, INK, "?"),
            Self::Deduced(technique) => scene.label([MIDDLE[0], CELL - 8.5], 11.0, INK, &abbreviation(technique)),
            Self::LeftEmpty => draw_origin(&mut scene, Origin::Guessed, INK),
            Self::Empty | Self::Open | Self::Blocked => {}
        }
        scene
    }
}

/// The initials of a name of two words, and otherwise its first two letters.
fn abbreviation(technique: Technique) -> String {
    match technique.name().split_once('-') {
        Some((first, second)) => [&first[..1], &second[..1]].concat(),
        None => technique.name()[..2].into(),
    }
}

/// A circle in the middle of the cell, with its radius in cells.
fn disc(radius: f32, paint: Paint) -> Shape {
    Shape::Circle([MIDDLE[0], MIDDLE[1], radius * CELL], paint)
}

/// Both colours in small, as pencil marks, with a stroke through each that `is_struck`.
fn draw_domain(scene: &mut Scene, style: Style, is_struck: [bool; 2]) {
    const SIDE: f32 = 13.0;
    const TOP: f32 = (CELL - SIDE) / 2.0;
    for (colour, left) in Colour::BOTH.into_iter().zip([3.5, CELL - 3.5 - SIDE]) {
        scene.place(&Look::Cell(colour, Origin::Solved).draw(style), [left, TOP], SIDE / CELL);
        scene.add(Shape::Rect([left, TOP, SIDE, SIDE], Paint::Stroke(FAINT, 0.8)));
        if is_struck[colour as usize] {
            let stroke = [left, TOP + SIDE + 3.0, left + SIDE, TOP - 3.0];
            scene.add(Shape::Line(stroke, PAPER, 4.5));
            scene.add(Shape::Line(stroke, RED, 2.5));
        }
    }
}

fn draw_origin(scene: &mut Scene, origin: Origin, colour: Rgb) {
    match origin {
        Origin::Given => scene.add(disc(0.13, Paint::Fill(colour))),
        Origin::Solved => {}
        Origin::Guessed => scene.add(Shape::Rect([12.0, 12.0, 12.0, 12.0], Paint::Stroke(colour, 2.0))),
        Origin::Changed => {
            scene.add(disc(0.16, Paint::Stroke(colour, 2.0)));
            scene.add(Shape::Line([9.0, 27.0, 27.0, 9.0], colour, 2.0));
        }
    }
}

fn draw_symbol(scene: &mut Scene, colour: Colour, style: Style, ground: Rgb) {
    let tint = |tint: Rgb| if style.is_print { INK } else { tint };
    let [x, y] = MIDDLE;
    match (style.symbols, colour) {
        (Symbols::Digits, _) => scene.label(MIDDLE, 25.0, INK, style.symbols.word(colour)),
        (Symbols::Crosses, Colour::White) => scene.add(disc(0.27, Paint::Stroke(INK, 2.8))),
        (Symbols::Crosses, Colour::Blue) => scene.cross(MIDDLE, 0.24 * CELL, tint(BLUE), 2.8),
        (Symbols::Suns, Colour::White) => {
            scene.add(disc(0.16, Paint::Fill(if style.is_print { PAPER } else { AMBER })));
            scene.add(disc(0.16, Paint::Stroke(INK, 1.6)));
            for ray in 0..8 {
                let (sin, cos) = (ray as f32 * std::f32::consts::FRAC_PI_4).sin_cos();
                scene.add(Shape::Line([x + 8.2 * cos, y + 8.2 * sin, x + 11.6 * cos, y + 11.6 * sin], INK, 1.6));
            }
        }
        (Symbols::Suns, Colour::Blue) => {
            scene.add(disc(0.29, Paint::Fill(tint(BLUE))));
            scene.add(Shape::Circle([x + 4.8, y - 3.6, 8.8], Paint::Fill(ground)));
        }
        _ => {
            scene.add(disc(0.28, Paint::Fill(if colour == Colour::Blue { INK } else { PAPER })));
            scene.add(disc(0.28, Paint::Stroke(INK, 2.0)));
        }
    }
}

/// A sign, drawn about a point.
pub(crate) fn draw_sign(scene: &mut Scene, relation: Relation, [x, y]: [f32; 2]) {
    scene.add(Shape::Circle([x, y, 7.5], Paint::Fill(PAPER)));
    scene.add(Shape::Circle([x, y, 7.5], Paint::Stroke(FAINT, 0.8)));
    match relation {
        Relation::Same => scene.equals([x, y], 4.8, INK, 1.5),
        Relation::Different => scene.cross([x, y], 3.7, INK, 1.5),
    }
}

/// What a step says of a cell. Each has a shape of its own as well as a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Guess,
    Forced,
    Struck,
    Placed,
    Evidence,
    Conflict,
    Mistake,
    Undo,
    LeftOut,
    /// A clue or sign whose change leaves one solution.
    Repair,
    /// One whose change leaves several.
    LooseRepair,
    /// One of a set that must be changed together.
    JointRepair,
    Clash,
    Redundant,
    Addition,
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Guess => "guess",
            Self::Forced => "forced",
            Self::Struck => "value struck",
            Self::Placed => "new piece",
            Self::Evidence => "the reason",
            Self::Conflict => "conflict",
            Self::Mistake => "mistake",
            Self::Undo => "undone",
            Self::LeftOut => "changed by steps left out",
            Self::Repair => "change this: one solution",
            Self::LooseRepair => "change this: several solutions",
            Self::JointRepair => "change all of these",
            Self::Clash => "these cannot all hold",
            Self::Redundant => "any one can be dropped",
            Self::Addition => "best place to add",
        }
    }

    pub fn draw(self) -> Scene {
        let mut scene = Scene::new(CELL, CELL);
        let frame = |paint: Paint| Shape::Rect([3.0, 3.0, CELL - 6.0, CELL - 6.0], paint);
        match self {
            Self::Guess | Self::LooseRepair | Self::Redundant => scene.add(disc(0.4, Paint::Stroke(AMBER, 4.0))),
            Self::Forced | Self::Placed | Self::Repair | Self::JointRepair | Self::Addition => {
                scene.add(frame(Paint::Stroke(GREEN, 4.5)))
            }
            Self::Clash => scene.add(frame(Paint::Stroke(RED, 4.5))),
            Self::Struck => {
                for y in [3.5, CELL - 3.5] {
                    scene.add(Shape::Line([2.0, y, CELL - 2.0, y], RED, 3.5));
                }
            }
            Self::Evidence => {
                scene.add(Shape::Line([6.0, CELL - 6.0, CELL - 6.0, CELL - 6.0], INK, 6.0));
                scene.add(Shape::Line([7.0, CELL - 6.0, CELL - 7.0, CELL - 6.0], AMBER, 4.0));
            }
            Self::Conflict => {
                scene.cross(MIDDLE, 0.31 * CELL, PAPER, 7.0);
                scene.cross(MIDDLE, 0.29 * CELL, RED, 4.0);
            }
            // It leaves the middle of the cell in sight, which says whether a given was changed.
            Self::Mistake => {
                scene.add(frame(Paint::Stroke(RED, 5.0)));
                scene.add(Shape::Circle([CELL - 8.0, 8.0, 7.0], Paint::Fill(RED)));
                scene.cross([CELL - 8.0, 8.0], 3.0, PAPER, 2.0);
            }
            Self::Undo => scene.add(Shape::Line([7.0, CELL - 7.0, CELL - 7.0, 7.0], PURPLE, 4.0)),
            Self::LeftOut => {
                scene.add(Shape::Circle([CELL - 8.0, 8.0, 6.5], Paint::Fill(PAPER)));
                scene.add(Shape::Circle([CELL - 8.0, 8.0, 5.0], Paint::Fill(PURPLE)));
            }
        }
        scene
    }
}
