//! Each strict parser reads back what its writer wrote, and nothing more.

use triline_core::no3::{Judgement, Lines};
use triline_core::puzzle::{Colour, Grid, Puzzle, Relation, Sign};
use triline_core::{Pos, Rng};
use triline_io::puzzle::{Format, formats, write_puzzle};
use triline_io::{ReadError, no3};

type Parse<T> = fn(&str) -> Result<T, ReadError>;

const PARSERS: [(Format, Parse<Puzzle>); 12] = [
    (Format::Assignment, formats::assignment::parse),
    (Format::Tango, formats::tango::parse),
    (Format::Takuzu, formats::takuzu::parse),
    (Format::Binoxxo, formats::binoxxo::parse),
    (Format::Puzzlekit, formats::puzzlekit::parse),
    (Format::Janko, formats::janko::parse),
    (Format::Line, formats::line::parse),
    (Format::Csv, formats::csv::parse),
    (Format::Unruly, formats::unruly::parse),
    (Format::Json, formats::json::parse),
    (Format::TangoDrawn, formats::tango_drawn::parse),
    (Format::Id, formats::id::parse),
];

fn random_puzzle(rng: &mut Rng) -> Puzzle {
    let width = 2 + rng.below(11);
    let height = if rng.below(2) == 0 { width } else { 2 + rng.below(11) };
    let cells = (0..width * height).map(|_| Colour::BOTH.get(rng.below(3)).copied()).collect();
    let puzzle = Puzzle::new(Grid::from_cells(width, height, cells).unwrap());
    if rng.below(2) == 0 {
        return puzzle;
    }
    let signs = [(Relation::Same, Pos::new(0, 1)), (Relation::Different, Pos::new(1, 0))];
    let signs = signs.map(|(relation, to)| Sign::new(Pos::new(0, 0), relation, to).unwrap());
    puzzle.with_signs(signs).unwrap().with_unique_lines(rng.below(2) == 0)
}

fn for_each_text(check: impl Fn(&Puzzle, &str, Parse<Puzzle>)) {
    let mut rng = Rng::new(1);
    for puzzle in (0..300).map(|_| random_puzzle(&mut rng)) {
        for (format, parse) in PARSERS.into_iter().filter(|(format, _)| format.obstacle(&puzzle).is_none()) {
            let mut text = Vec::new();
            write_puzzle(&mut text, &puzzle, format).unwrap();
            check(&puzzle, std::str::from_utf8(&text).unwrap(), parse);
        }
    }
}

#[test]
fn a_written_puzzle_parses_to_itself() {
    for_each_text(|puzzle, text, parse| assert_eq!(parse(text).as_ref().ok(), Some(puzzle), "{text}"));
}

#[test]
fn a_title_or_a_remark_is_refused() {
    for_each_text(|_, text, parse| {
        assert!(parse(&format!("Monday\n{text}")).is_err(), "{text}");
        assert!(parse(&format!("{text}The end\n")).is_err(), "{text}");
    });
}

#[test]
fn a_written_board_parses_to_its_pieces() {
    use no3::Format::{Board, Code, Csv, Json, Moves, Points, Rle};
    use no3::formats::{board, code, json, moves, points, rle};
    let parsers: [(_, Parse<no3::Pieces>); 7] = [
        (Board, board::parse),
        (Moves, moves::parse),
        (Points, points::parse),
        (Csv, points::parse_csv),
        (Code, code::parse),
        (Rle, rle::parse),
        (Json, json::parse),
    ];
    let pieces = [(0, 0), (0, 1), (1, 0), (1, 2), (2, 1), (2, 2)].map(|(row, col)| Pos::new(row, col));
    let judgement = Judgement::new(triline_core::no3::Board::new(3, Lines::Any).unwrap(), &pieces);
    for (format, parse) in parsers {
        let mut text = Vec::new();
        no3::Writer::new(format, no3::Layout::Spaced).write(&mut text, &judgement).unwrap();
        let text = String::from_utf8(text).unwrap();
        assert_eq!(parse(&text).unwrap().positions(), pieces, "{text}");
        assert!(parse(&format!("{text}The end\n")).is_err(), "{text}");
    }
}
