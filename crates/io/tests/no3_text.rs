//! The game's transcript against the rule as it is worded, and lists of pieces.

mod common;

use triline_core::Pos;
use triline_core::no3::{Board, Lines};
use triline_io::no3::{Layout, Reader, board_text, play};

/// The board from first principles: a square is blocked if it would be the third in a line.
fn picture(size: usize, lines: Lines, pieces: &[(i64, i64)]) -> String {
    let mark = |(row, col): (i64, i64)| {
        let is_third = |a: &(i64, i64), b: &(i64, i64)| {
            let (down, across) = (b.0 - a.0, b.1 - a.1);
            down * (col - a.1) == across * (row - a.0)
                && (lines == Lines::Any || down == 0 || across == 0 || down.abs() == across.abs())
        };
        let is_blocked =
            (0..pieces.len()).any(|last| pieces[..last].iter().any(|first| is_third(first, &pieces[last])));
        if pieces.contains(&(row, col)) {
            '@'
        } else if is_blocked {
            '='
        } else {
            '.'
        }
    };
    let rows = (0..size as i64)
        .map(|row| format!("{row}{}\n", (0..size as i64).map(|col| mark((row, col))).collect::<String>()));
    ('A'..='Z').take(size).chain(['\n']).collect::<String>() + &rows.collect::<String>()
}

#[test]
fn random_games_at_every_size_follow_the_rules() {
    let mut below = common::random_below(2);
    for (size, &lines) in (1..=26).flat_map(|size| Lines::ALL.iter().map(move |lines| (size, lines))) {
        let (mut pieces, mut moves) = (Vec::new(), String::new());
        let mut board = picture(size, lines, &pieces);
        let mut expected = board.clone();
        while board.contains('.') {
            let (row, col) = (below(size + 1), below(size));
            moves += &format!("{} {row}\n", char::from(b'A' + col as u8));
            expected += "Put a piece (col row): ";
            if board.lines().nth(row + 1).is_some_and(|line| line.as_bytes()[line.len() - size + col] == b'.') {
                pieces.push((row as i64, col as i64));
                board = picture(size, lines, &pieces);
                expected += &board;
            } else {
                expected += "Invalid. Try again!\n";
            }
        }
        let (mut game, mut transcript) = (Board::new(size, lines).unwrap(), Vec::new());
        play(&mut game, moves.as_bytes(), &mut transcript, Layout::Compact, false).unwrap();
        assert_eq!(String::from_utf8(transcript).unwrap(), format!("{expected}Num of pieces: {}\n", pieces.len()));
        for &layout in Layout::ALL {
            let read = Reader::new(board_text(&game, layout).as_bytes(), Default::default()).only().unwrap();
            let squares: Vec<Pos> = read.squares.iter().map(|&(at, _)| at).collect();
            assert_eq!(Board::with_pieces(read.size.unwrap(), lines, &squares).unwrap().squares(), game.squares());
        }
    }
}

#[test]
fn bytes_that_are_not_text_cost_one_invalid_move() {
    let (mut board, mut transcript) = (Board::new(1, Lines::Queens).unwrap(), Vec::new());
    play(&mut board, &b"\xff\xc0 A 0\nA0"[..], &mut transcript, Layout::Compact, false).unwrap();
    let prompt = "Put a piece (col row): ";
    assert_eq!(
        String::from_utf8(transcript).unwrap(),
        format!("A\n0.\n{prompt}Invalid. Try again!\n{prompt}A\n0@\nNum of pieces: 1\n")
    );
}

#[test]
fn lists_read_alike_however_they_are_saved() {
    for text in [
        "F 4\nA 10",
        "\u{feff}f4 a10\r\n",
        "Game 3\ncol;row\n\"F\";4\n;\nA;10 # last",
        "x,y\n5,4\n0,10",
        "(5, 4) (0, 10)",
        "x,y\n-,-\n5,4\n0,10",
        ",y,x,weight\n0,4,5,7\n1,10,0,7",
    ] {
        let squares: Vec<Pos> = Reader::new(text.as_bytes(), Default::default())
            .only()
            .unwrap()
            .squares
            .iter()
            .map(|&(at, _)| at)
            .collect();
        assert_eq!(squares, [Pos::new(4, 5), Pos::new(10, 0)], "{text}");
    }
    for text in ["F 4\nF", "F\nF 4", "B,NaN\nF 4", "4 F", "F -1", "5 4 3", "hello", "0@.\n1.", "0@.\n1.?"] {
        assert!(Reader::new(text.as_bytes(), Default::default()).only().is_err(), "{text}");
    }
}
