//! Which characters are white, blue and empty. They are chosen once, from the whole grid.

use std::str::FromStr;

use triline_core::puzzle::{Colour, Grid, Puzzle, Symbols};

use crate::text::is_separator;
use crate::text::table::BLANK;
use crate::{ReadError, Suggestion};

/// The characters for white, blue and an empty cell. It parses from those three, in that order: `012`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    white: char,
    blue: char,
    empty: char,
}

/// A grid, and the marks that it was written in.
pub(crate) struct Marked {
    pub grid: Grid,
    pub marks: Marks,
}

/// Each pair of colours, and what else means empty beside it in a grid that has none of the usual empty marks.
const FAMILIES: [(Marks, &str); 4] =
    [(Marks::LETTERS, "#?"), (Marks::CROSSES, "#?"), (Marks::DIGITS, "X#?"), (Marks::SUNS, "0#?")];

/// The marks of an empty cell in any format, with the dashes that word processors put for `-`.
pub(crate) fn is_empty_mark(mark: char) -> bool {
    matches!(mark, BLANK | '-' | '.' | '_' | '*' | '·' | '\u{2010}'..='\u{2015}' | '−' | '⬜' | '◻' | '◽' | '▫' | '□')
}

/// The capital letter that a mark stands for.
fn plain(mark: char) -> char {
    match mark {
        '☀' | '☼' | '🌞' | '🔆' => 'S',
        '🌙' | '☾' | '☽' | '🌑'..='🌜' => 'M',
        '○' | '⚪' => 'W',
        '●' | '⚫' | '🔵' => 'B',
        _ => mark.to_ascii_uppercase(),
    }
}

/// Whether any format uses it for a colour.
pub(crate) fn is_colour_mark(mark: char) -> bool {
    matches!(plain(mark), 'W' | 'B' | 'O' | 'X' | 'S' | 'M' | '0'..='2')
}

/// A cell that a program holds as a value of its own: `W` or `0`, `B` or `1`, and for an empty one `-1`, any empty mark,
/// or nothing. It is `None` for any other text.
pub fn parse_cell(text: &str) -> Option<Option<Colour>> {
    match text.trim().chars().collect::<Vec<_>>()[..] {
        [] | ['-', '1'] => Some(None),
        [mark] => Marks::LETTERS.read(mark).or(Marks::DIGITS.read(mark)),
        _ => None,
    }
}

/// How many of these marks are left over, at best, by any one set of marks or by the one that is `known`.
pub(crate) fn strangers(marks: &[char], known: Option<Marks>) -> usize {
    let left_by = |set: Marks, spare: &str| {
        marks.iter().filter(|&&mark| set.read(mark).is_none() && !spare.contains(plain(mark))).count()
    };
    let families = FAMILIES.iter().map(|&(set, spare)| left_by(set, spare));
    known.map_or_else(|| families.fold(left_by(Marks::new('0', '1', '2'), ""), usize::min), |set| left_by(set, ""))
}

impl Marks {
    pub(crate) const LETTERS: Self = Self::new('W', 'B', '-');
    pub(crate) const DIGITS: Self = Self::new('0', '1', '.');
    pub(crate) const ONE_AND_TWO: Self = Self::new('1', '2', '-');
    pub(crate) const CROSSES: Self = Self::new('O', 'X', '_');
    pub(crate) const SUNS: Self = Self::new('S', 'M', '.');

    pub(crate) const fn new(white: char, blue: char, empty: char) -> Self {
        Self { white, blue, empty }
    }

    /// The set that explains most of these cells.
    fn choose(cells: &[char]) -> Self {
        let mut counts = [0; 128];
        cells
            .iter()
            .filter_map(|&mark| u8::try_from(plain(mark)).ok())
            .for_each(|mark| counts[usize::from(mark % 128)] += usize::from(mark < 128));
        let count = |wanted: &str| wanted.bytes().map(|mark| counts[usize::from(mark)]).sum::<usize>();
        let has_usual_empties = cells.iter().any(|&mark| is_empty_mark(mark));
        let mut best = (0, Self::LETTERS);
        for (mut set, spare) in FAMILIES {
            let mut explained = count(&String::from_iter([set.white, set.blue]));
            if set == Self::DIGITS && count("2") > 0 {
                explained += count("2");
                set = Self::ONE_AND_TWO;
            }
            let spare = spare.chars().rev().max_by_key(|mark| count(&mark.to_string())).filter(|_| !has_usual_empties);
            // A grid of nothing but `x` is empty, and one of nothing but `0` is white.
            if let Some(spare) = spare.filter(|&spare| count(&spare.to_string()) > 0 && (explained > 0 || spare != '0'))
            {
                explained += count(&spare.to_string()) + usize::from(explained == 0 && spare == 'X');
                set.empty = spare;
            }
            if explained > best.0 {
                best = (explained, set);
            }
        }
        best.1
    }

    /// The grid of these cells, in reading order. `error` makes an error at the cell with an index.
    pub(crate) fn grid(
        known: Option<Self>,
        cells: &[char],
        width: usize,
        error: impl Fn(usize, String) -> ReadError,
    ) -> Result<Marked, ReadError> {
        let marks = known.unwrap_or_else(|| Self::choose(cells));
        let is_guessed = known.is_none() && marks.blue == '2';
        if let Some(two) = cells.iter().position(|&mark| mark == '2').filter(|_| is_guessed && cells.contains(&'0')) {
            let message = "with both 0 and 2 in the grid there is no telling which digit is empty";
            return Err(error(two, message.into()).settled_by(Suggestion::NameMarks));
        }
        let read = |(index, &mark): (usize, &char)| marks.read(mark).ok_or_else(|| error(index, marks.complaint(mark)));
        let colours = cells.iter().enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
        let height = colours.len() / width.max(1);
        let grid = Grid::from_cells(width, height, colours).map_err(|cause| error(0, cause.to_string()))?;
        if is_guessed && grid.is_full() && !Puzzle::new(grid.clone()).is_solved_by(&grid) {
            let message = "the digits 1 and 2 fill this grid, so one of them may mean empty";
            return Err(error(0, message.into()).settled_by(Suggestion::NameMarks));
        }
        Ok(Marked { grid, marks })
    }

    pub(crate) fn symbols(self) -> Symbols {
        let is_own = |symbols: &&Symbols| Colour::BOTH.map(|colour| symbols.mark(colour)) == [self.white, self.blue];
        Symbols::ALL.iter().find(is_own).copied().unwrap_or_default()
    }

    /// Whether other files use these marks in another way: `1` for blue, or `x`, `0`, `#` or `?` for a colour or a comment.
    pub(crate) fn could_mean_otherwise(self) -> bool {
        self.blue == '2' || !is_empty_mark(self.empty)
    }

    /// The characters for white, blue and an empty cell.
    pub fn characters(self) -> [char; 3] {
        [self.white, self.blue, self.empty]
    }

    /// `None` if the mark is none of these.
    pub(crate) fn read(self, mark: char) -> Option<Option<Colour>> {
        let is = |own: char| mark.to_ascii_uppercase() == own || plain(mark) == own;
        if is(self.white) {
            Some(Some(Colour::White))
        } else if is(self.blue) {
            Some(Some(Colour::Blue))
        } else {
            (is(self.empty) || is_empty_mark(mark)).then_some(None)
        }
    }

    fn complaint(self, mark: char) -> String {
        let Self { white, blue, empty } = self;
        let mark = mark.escape_debug();
        format!("`{mark}` is not a mark here: expected `{white}` (white), `{blue}` (blue) or `{empty}` (empty)")
    }

    pub(crate) fn write(self, cell: Option<Colour>) -> char {
        cell.map_or(self.empty, |colour| [self.white, self.blue][colour as usize])
    }

    /// A line for each row, with `gap` between its marks.
    pub(crate) fn rows(self, grid: &Grid, gap: &str) -> String {
        let mut text = String::new();
        for row in grid.rows() {
            for (col, &cell) in row.iter().enumerate() {
                text.push_str(if col == 0 { "" } else { gap });
                text.push(self.write(cell));
            }
            text.push('\n');
        }
        text
    }
}

impl FromStr for Marks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.to_ascii_uppercase().chars().collect::<Vec<_>>()[..] {
            [white, blue, empty] if white == blue || blue == empty || white == empty => {
                Err("the three marks must differ".into())
            }
            [_, _, _] if text.contains(|mark| is_separator(mark) || matches!(mark, '#' | '|')) => {
                Err("white space and , ; \" | # cannot be marks, as they separate cells or start a comment".into())
            }
            [white, blue, empty] => Ok(Self::new(white, blue, empty)),
            _ => Err("expected three characters: white, blue and empty, such as 012".into()),
        }
    }
}
