//! What must hold for any bytes at all. The fuzz targets and the seeded test share these. Each says whether the bytes
//! were accepted.

use triline_core::no3::{Board, Judgement, Lines};
use triline_io::no3::{self, Layout};
use triline_io::puzzle::{Format, ReadOptions, Reader, SavedGame, write_puzzle};

/// The length chooses the options, so that an ordinary file is a good seed.
pub fn puzzles(bytes: &[u8]) -> bool {
    let mut options = ReadOptions::default();
    options.odd = bytes.len() % 2 == 1;
    options.format = Format::ALL.get(bytes.len() % 37).copied();
    options.marks = bytes.len().is_multiple_of(13).then(|| "012".parse().unwrap());
    let read: Vec<_> = Reader::new(bytes, options).collect();
    assert!(!read.is_empty());
    assert!(read[..read.len() - 1].iter().all(Result::is_ok));
    for puzzle in read.iter().flatten() {
        for (format, kept) in [(Format::Json, puzzle.clone()), (Format::Id, puzzle.clone().with_title(None))] {
            let mut text = Vec::new();
            write_puzzle(&mut text, puzzle, format).unwrap();
            assert_eq!(Reader::new(&text[..], ReadOptions::default()).next().unwrap().unwrap(), kept);
        }
    }
    read[0].is_ok()
}

pub fn game(bytes: &[u8]) -> bool {
    let mut board = Board::new(1 + bytes.len() % 7, Lines::Any).unwrap();
    let is_over = no3::play(&mut board, bytes, &mut std::io::sink(), Layout::Spaced, true).is_ok();
    assert_eq!((is_over, Lines::Any.three_in_line(board.pieces())), (board.is_finished(), None));
    is_over
}

pub fn pieces(bytes: &[u8]) -> bool {
    let mut options = no3::ReadOptions::default();
    options.origin = bytes.len().is_multiple_of(11).then_some(1);
    options.size = bytes.len().is_multiple_of(7).then_some(8);
    let read: Vec<_> = no3::Reader::new(bytes, options).collect();
    assert!(!read.is_empty());
    assert!(read[..read.len() - 1].iter().all(Result::is_ok));
    for pieces in read.iter().flatten().filter(|pieces| (1..=40).contains(&pieces.size_or(12))) {
        let judgement = Judgement::new(Board::new(pieces.size_or(12), Lines::Any).unwrap(), &pieces.positions());
        let mut text = Vec::new();
        no3::Writer::new(no3::Format::Json, Layout::Compact).write(&mut text, &judgement).unwrap();
        options.size = Some(judgement.board().size());
        options.origin = None;
        assert_eq!(no3::Reader::new(&text[..], options).only().unwrap().positions(), pieces.positions());
    }
    read[0].is_ok()
}

pub fn stored(bytes: &[u8]) -> bool {
    let mut text = Vec::new();
    if let Ok(game) = SavedGame::read(bytes) {
        game.write(&mut text).unwrap();
        assert_eq!(SavedGame::read(&text[..]).unwrap(), game);
    } else if let Ok(board) = no3::read_game(bytes) {
        no3::write_game(&mut text, &board).unwrap();
        assert_eq!(no3::read_game(&text[..]).unwrap(), board);
    } else if let Ok(partial_count) = no3::read_partial_count(bytes) {
        no3::write_partial_count(&mut text, &partial_count).unwrap();
        assert_eq!(no3::read_partial_count(&text[..]).unwrap(), partial_count);
    }
    !text.is_empty()
}
