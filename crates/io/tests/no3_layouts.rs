//! Boards as people keep them: every layout comes back whole, and damage is refused or shown.

mod common;

use common::{Failures, random_below, resaved};
use triline_core::Pos;
use triline_core::no3::{Board, Judgement, Lines};
use triline_io::Suggestion;
use triline_io::no3::{Format, Layout, ReadOptions, Reader, Writer, play};

type Dice<'a> = &'a mut dyn FnMut(usize) -> usize;

/// The size and the sorted pieces of each board.
fn read(bytes: &[u8]) -> Result<Vec<(usize, Vec<Pos>)>, String> {
    let boards = Reader::new(bytes, ReadOptions::default()).map(|pieces| pieces.map_err(|error| error.to_string()));
    boards.map(|pieces| pieces.map(|pieces| (pieces.size_or(12), sorted(pieces.positions())))).collect()
}

fn sorted(mut pieces: Vec<Pos>) -> Vec<Pos> {
    pieces.sort();
    pieces
}

/// Two pieces in every row and column, legal or not.
fn random_pieces(below: Dice, size: usize) -> Vec<Pos> {
    let mut columns: Vec<usize> = (0..size).collect();
    (1..size).for_each(|last| columns.swap(last, below(last + 1)));
    let shift = 1 + below(size - 1);
    sorted((0..size).flat_map(|row| [row, (row + shift) % size].map(|from| Pos::new(row, columns[from]))).collect())
}

fn written(format: Format, size: usize, boards: &[&[Pos]]) -> Option<String> {
    let (mut writer, mut text) = (Writer::new(format, Layout::Spaced), Vec::new());
    for pieces in boards {
        writer.write(&mut text, &Judgement::new(Board::new(size, Lines::Queens).unwrap(), pieces)).ok()?;
    }
    String::from_utf8(text).ok()
}

fn lay_out(below: Dice, layout: usize, size: usize, pieces: &[Pos]) -> String {
    let points = |form: &dyn Fn(&Pos) -> String, gap: &str| pieces.iter().map(form).collect::<Vec<_>>().join(gap);
    let grid = |[empty, piece]: [&str; 2], row_text: &dyn Fn(usize, Vec<&str>) -> String| -> Vec<String> {
        let row = |row| (0..size).map(|col| if pieces.contains(&Pos::new(row, col)) { piece } else { empty }).collect();
        (0..size).map(|index| row_text(index, row(index))).collect()
    };
    let marks = [["0", "1"], [".", "#"], [".", "O"], [".", "x"], [".", "@"], [".", "*"], ["·", "●"]][below(7)];
    let gap = " ".repeat(1 + below(3));
    match layout {
        0 => points(&|at| format!("{}{gap}{}", at.col, at.row), "\n"),
        1 => format!("{size} {}\n{}", 2 * size, points(&|at| format!("{} {}", at.col, at.row), "\n")),
        2 => format!("Row;Col\n{}", points(&|at| format!("{};{}", at.row, at.col), "\n")),
        3 => format!("N={size}: [{}]", points(&|at| format!("({}, {})", at.col, at.row), ", ")),
        4 => format!("points = [\n{}\n]", points(&|at| format!("{gap}[{},{}]", at.col, at.row), ",\n")),
        5 => format!("[{}]", points(&|at| format!(r#"{{"y": {}, "x": {}}}"#, at.row, at.col), ", ")),
        6 => grid(marks, &|_, row| row.concat()).join("\n"),
        7 => grid(marks, &|_, row| row.join(&gap)).join("\n"),
        8 => grid(["0", "1"], &|_, row| row.join(",")).join("\n"),
        9 => format!("[{}]", grid(["0", "1"], &|_, row| format!("[{}]", row.join(" "))).join("\n ")),
        10 => {
            let header: String = (0..size).map(|col| format!(" {col}")).collect();
            format!("{header}\n{}", grid([".", "O"], &|index, row| format!("{index} {}", row.join(" "))).join("\n"))
        }
        11 => written(Format::Code, size, &[pieces]).unwrap().trim_end().into(),
        _ => written(Format::Rle, size, &[pieces]).unwrap().trim_end().into(),
    }
}

#[test]
fn boards_come_back_the_same_from_every_layout() {
    let below = &mut random_below(12);
    let mut failures = Failures::default();
    for round in 0..1300 {
        let sizes = [4 + below(12), 4 + below(if round % 13 == 11 { 87 } else { 20 })];
        let boards = sizes.map(|size| (size, random_pieces(below, size)));
        let [first, second] = boards.each_ref().map(|(size, pieces)| lay_out(below, round % 13, *size, pieces));
        let [above, between, after] =
            [["", "\n", ""], ["Found on Friday\n", "\nAnother one:\n", "Thanks!\n"]][below(2)];
        let text = format!("{above}{first}\n{between}{second}\n{after}");
        let found = read(text.as_bytes());
        failures.check(found == Ok(boards.to_vec()), round % 13, || format!("{found:?}\n{text}"));
    }
    failures.assert_none();
}

#[test]
fn damage_is_refused_or_shown() {
    let (below, mut refused) = (&mut random_below(13), 0);
    let mut failures = Failures::default();
    for round in 0..4000 {
        let size = 5 + below(8);
        let pieces = random_pieces(below, size);
        let mut text: Vec<char> = lay_out(below, round % 13, size, &pieces).chars().collect();
        let places: Vec<usize> =
            (0..text.len()).filter(|&index| text[index].is_ascii_digit() || ".#O@*●".contains(text[index])).collect();
        let place = places[below(places.len())];
        text[place] = ['?', 'q', '%'][below(3)];
        let text: String = text.into_iter().collect();
        match read(text.as_bytes()) {
            Err(_) => refused += 1,
            // A label or a stated size may be spoilt, and a letter makes a move, but no piece is lost.
            Ok(found) => failures.check(found.len() == 1 && found[0].1.len() >= pieces.len(), round % 13, || {
                format!("{found:?}\n{text}")
            }),
        }
    }
    failures.assert_none();
    assert!(refused > 3000);
}

#[test]
fn whatever_is_written_reads_back() {
    let full = [(0, 0), (0, 1), (1, 0), (1, 2), (2, 1), (2, 2)].map(|(row, col)| Pos::new(row, col));
    for &format in Format::ALL.iter().filter(|&&format| format != Format::Json || cfg!(feature = "json")) {
        let boards: &[&[Pos]] =
            if format == Format::Code { &[&full, &full] } else { &[&full, &full, &full[..2], &[], &full] };
        let text = written(format, 3, boards).unwrap();
        assert_eq!(read(text.as_bytes()), Ok(boards.iter().map(|pieces| (3, pieces.to_vec())).collect()), "{text}");
    }
    assert_eq!(written(Format::Code, 3, &[&full]).unwrap(), "x010212\n");
    assert_eq!(written(Format::Code, 3, &[&full[..2]]), None);
}

#[test]
fn a_transcript_gives_its_moves_in_order() {
    for (&layout, echo) in Layout::ALL.iter().flat_map(|layout| [(layout, false), (layout, true)]) {
        let (mut board, mut transcript) = (Board::new(3, Lines::Queens).unwrap(), Vec::new());
        play(&mut board, &b"C2 B2 A2 hello\nA0 B0 A1 C1"[..], &mut transcript, layout, echo).unwrap();
        assert_eq!(Reader::new(&transcript[..], Default::default()).only().unwrap().positions(), board.pieces());
    }
}

#[test]
fn what_was_once_misread_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "is empty"),
        ("x,y\n#N/A,0\n1,1", "line 2"),
        ("x,y\n,4\n1,1", "line 2"),
        ("x,y\nNaN,0\n1,1", "line 2"),
        ("0 1 0\n1 0 1\n", "must be square"),
        ("4 8\n0 0\n0 1\n1 0\n1 1\n2 2\n", "may be a piece"),
        ("0 0\n0 1\n1 0\n2 3\n\n0 0\n0 1\n1 0\n3 3\n", "one board or two"),
        ("2o$obo$b2o", "closing `!`"),
    ] {
        assert!(read(text.as_bytes()).is_err_and(|error| error.contains(cause)), "{text}: {:?}", read(text.as_bytes()));
    }
    let from_one = "1 1\n1 2\n2 1\n2 3\n3 2\n3 3\n".as_bytes();
    assert_eq!(
        Reader::new(from_one, Default::default()).only().unwrap_err().suggestion(),
        Some(Suggestion::NameOrigin)
    );
    let mut options = ReadOptions::default();
    options.origin = Some(1);
    assert!(Reader::new(from_one, options).only().unwrap().is_full());
}

#[test]
fn files_from_other_programs_give_their_pieces_however_they_are_saved_again() {
    for (name, bytes, expected) in common::samples(true) {
        let expected = read(expected.as_bytes());
        assert!(expected.as_ref().is_ok_and(|boards| boards[0].1.len() >= 12));
        let is_refused = |copy: &[u8]| name == "no3-second-list.json" && read(copy).is_err();
        for copy in resaved(&bytes).into_iter().filter(|copy| !is_refused(copy)) {
            assert_eq!(read(&copy), expected, "{name}\n{}", String::from_utf8_lossy(&copy));
        }
    }
}
