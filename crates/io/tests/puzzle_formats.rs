//! Reading puzzles as people have them, and writing every format.

mod common;

use std::io::Read;

use common::{files, random_below};
use triline_core::Pos;
use triline_core::puzzle::{Colour, Grid, Puzzle, Relation, Sign};
use triline_io::puzzle::{Format, ReadOptions, Reader, write_puzzle};

const SAMPLE: &str = "--W-B-\n------\nBB--W-\n-B----\n-----W\n-BW---\n";
const SHEET: &str = ",,W,,B,\n,,,,,\nB,B,,,W,\n,B,,,,\n,,,,,W\n,B,W,,,\n";

fn read(source: impl Read, options: ReadOptions) -> Result<Vec<Puzzle>, String> {
    Reader::new(source, options)
        .map(|puzzle| Ok(puzzle.map_err(|error| format!("{error} {:?}", error.suggestion()))?.with_title(None)))
        .collect()
}

fn plain(text: impl AsRef<[u8]>) -> Result<Vec<Puzzle>, String> {
    read(text.as_ref(), ReadOptions::default())
}

fn samples(count: usize) -> Result<Vec<Puzzle>, String> {
    Ok(vec![Puzzle::new(SAMPLE.parse().unwrap()); count])
}

fn assert_refused(text: impl AsRef<[u8]>, cause: &str) {
    let error = plain(&text).expect_err(cause);
    assert!(error.contains(cause), "{error}");
}

#[test]
fn every_way_of_saving_the_sample_reads_as_the_sample() {
    for (name, bytes) in files("inputs/same") {
        assert_eq!(plain(bytes), samples(1), "{name}");
    }
    let each_line = |text: &str, change: fn(&str) -> String| text.lines().map(change).collect::<String>();
    for text in [
        SAMPLE.replace('\n', "\r"),
        SAMPLE.replace('\n', "\n\n"),
        format!("6\n{}", SAMPLE.replace('\n', " # a row\n\n")),
        format!("6x6\n{SAMPLE}"),
        each_line(SAMPLE, |line| format!("\"{line}\",,\n")),
        each_line(SAMPLE, |line| format!("{}\n", line.replace("---", "…"))),
        each_line(SAMPLE, |line| line.chars().map(|mark| format!("| {mark} ")).collect::<String>() + "|\n"),
        each_line(SAMPLE, |line| line.chars().fold(",".to_owned(), |row, mark| format!("{row}{mark},")) + "\n")
            + ",,,,,,,\n",
        format!("sep=,\nA,B,C,D,E,F\n{SHEET}"),
        format!("Title,,,,,\n,,,,,\n{SHEET}"),
        format!("{SHEET},,,,,\n"),
        format!("```text\n{SAMPLE}```\n"),
        SHEET.replace('W', "0.0").replace('B', "1.0"),
        SHEET.replacen("\n,B,,", "\n\n,B,,", 1),
        format!("6,,,,,,,\n{},,,,,,,\n", SHEET.replace('\n', ",,\n")),
    ] {
        assert_eq!(plain(&text), samples(1), "{text}");
    }
}

#[test]
fn batches_split_at_empty_lines_and_size_lines() {
    let one_line = SAMPLE.replace('\n', "").replace('W', "0").replace('B', "1") + "\n";
    for (text, count) in [
        (format!("6\n{SAMPLE}").repeat(3), 3),
        (format!("6\n{SAMPLE}\n").repeat(3000), 3000),
        (format!("{SAMPLE}\n{SHEET}\n6x6:cBHAcCjBad\n{one_line}\nLast\n{SAMPLE}6\n{SAMPLE}"), 6),
        (format!("6,,,,,\n{SHEET},,,,,\n").repeat(2), 2),
        (one_line.repeat(36), 36),
        (one_line.repeat(1000), 1000),
    ] {
        assert_eq!(plain(&text), samples(count), "{text:.300}");
    }
}

#[test]
fn bad_files_are_refused_with_their_cause() {
    let causes = [
        "is empty",
        "outside the limits",
        "row is missing",
        "AllowOddSides",
        "too short",
        "`Q`",
        "a seed",
        "too short",
        "NameMarks",
    ];
    let refused = files("inputs/refuse");
    assert_eq!(refused.len(), causes.len());
    refused.into_iter().zip(causes).for_each(|((_, bytes), cause)| assert_refused(bytes, cause));
    assert_refused(format!("6\n{SAMPLE}------\n"), "line 8, column 1: this row is one too many");
    assert_refused(SAMPLE.replacen('W', "Q", 1), "line 1, column 3: `Q`");
    assert_refused(format!("{SAMPLE}r1c1 = r2c2\n"), "not neighbours");
    assert_refused(format!("{SAMPLE}r1c1 = r1c2 x r1c1\n"), "both `=` and `x`");
    assert_refused(format!("{SAMPLE}r1c6 = r1c7\n"), "line 7, column 8: this cell is outside");
    assert_refused(format!("{SAMPLE}\nr1c1 = r1c2\n\n{SAMPLE}"), "straight after");
    assert_refused(format!("6\n{SAMPLE}\n").repeat(2000) + "6\n--", "line 16002");
}

#[test]
fn ambiguous_files_name_what_settles_them() {
    assert_refused(format!("{}\n", ".".repeat(16)).repeat(16), "[Takuzu, Line]");
    assert_refused("4 4\n1 - - -\n- - - -\n- - - -\n- - - -\n", "[Puzzlekit, Takuzu]");
    assert_refused("2 2 1 2\n2 2 2 2\n2 2 2 2\n2 2 2 2\n", "NameMarks");
    assert_refused(SAMPLE.replacen("BB", "\nBB", 1), "size line");
    assert_refused(format!(",,,,,\n{SHEET},,,,,\n"), "empty rows");
    assert_refused(format!("{SHEET},,,,,\n{SHEET},,,,,\n{SHEET}"), "empty rows");
}

#[test]
fn endless_input_is_refused() {
    struct Cycle(&'static [u8], usize);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            for byte in buffer.iter_mut() {
                (*byte, self.1) = (self.0[self.1 % self.0.len()], self.1 + 1);
            }
            assert!(self.1 < 20 << 20, "too much was read");
            Ok(buffer.len())
        }
    }
    for junk in [
        "W",
        "\0",
        "\n",
        "junk\n",
        "# note\n",
        "WB-\n",
        ",,,\n",
        "\t\t\n",
        "[a]\n",
        "{\n",
        "6\n",
        "[\n",
        "[[0, 1],\n",
        "r1c1 = r1c2\n",
        "+--+\n",
        "|-|-|\n",
        "S=M\n",
        "    \n",
        "#0#1\n",
        "SAVEFILE:1:x\n",
    ] {
        assert!(read(Cycle(junk.as_bytes(), 0), ReadOptions::default()).is_err(), "{junk}");
    }
}

#[test]
fn every_format_round_trips_or_refuses() {
    let (mut below, mut kept) = (random_below(7), vec![0; Format::ALL.len()]);
    for round in 0..600 {
        let width = [2 + below(20), 2 * (1 + below(8)), 36, 256][below(3) + usize::from(round % 100 == 0)];
        let (height, density) = (if below(2) == 0 { width } else { 2 + below(12) }, below(11));
        let cells = (0..width * height).map(|_| Some(Colour::BOTH[below(2)]).filter(|_| below(10) < density)).collect();
        let sign =
            Sign::new(Pos::new(below(height), 0), [Relation::Same, Relation::Different][below(2)], Pos::new(0, 0));
        let puzzle = Puzzle::new(Grid::from_cells(width, height, cells).unwrap())
            .with_unique_lines(below(4) == 0)
            .with_signs(sign)
            .unwrap();
        for (index, &format) in
            Format::ALL.iter().enumerate().filter(|(_, format)| format.is_read() && format.separator().is_some())
        {
            let mut text = Vec::new();
            if write_puzzle(&mut text, &puzzle, format).is_err() {
                assert!(text.is_empty());
                continue;
            }
            kept[index] += 1;
            let text = [&text[..], &text[..]].join(format.separator().unwrap().as_bytes());
            let (mut options, twice) = (ReadOptions::default(), Ok(vec![puzzle.clone(); 2]));
            options.odd = true;
            // Without its format, a file may be refused as ambiguous, but never misread.
            let told = read(&text[..], options);
            let is_excused = width == 2 && height == 2 && format == Format::Line
                || told.as_ref().is_err_and(|error| error.contains("Some("));
            assert!(told == twice || is_excused, "{format}: {told:?}\n{}", String::from_utf8_lossy(&text));
            options.format = Some(format);
            assert_eq!(read(&text[..], options), twice, "{format}\n{}", String::from_utf8_lossy(&text));
        }
    }
    let is_exempt = |format: Format| !format.is_read() || (format == Format::Json && !cfg!(feature = "json"));
    assert!(Format::ALL.iter().zip(&kept).all(|(&format, &count)| count > 50 || is_exempt(format)), "{kept:?}");
}

#[cfg(feature = "json")]
#[test]
fn stored_files_of_version_1_open_whole() {
    let open = |name: &str| std::fs::File::open(common::fixture("formats").join(name)).unwrap();
    let game = triline_io::puzzle::SavedGame::read(open("puzzle-game-v1.json")).unwrap();
    assert_eq!(Ok(vec![game.puzzle]), samples(1));
    assert_eq!((game.position[Pos::new(2, 2)], game.pencil[Pos::new(0, 0)]), (Some(Colour::White), Some(Colour::Blue)));
    assert_eq!(
        triline_io::no3::read_game(open("no3-game-v1.json")).unwrap().pieces(),
        [Pos::new(0, 0), Pos::new(2, 4)]
    );
    assert_refused("{\"format\": \"triline-puzzle\",\n \"version\": 2}", "version 2");
    assert_refused("{\"format\": \"triline-puzzle\",\n \"version\" 1}", "line 2, column 12");
}
