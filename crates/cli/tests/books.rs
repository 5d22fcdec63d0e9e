//! Books, judged as a printer would judge them.
#![cfg(target_os = "linux")]

mod common;

use common::Desk;
use serde_json::Value;

const SAMPLE: &str = include_str!("../samples/book.toml");

fn desk_with(book: &str) -> Desk {
    let desk = Desk::new();
    desk.write("book.toml", book);
    desk
}

#[test]
fn the_sample_has_120_unique_puzzles_at_their_levels_and_no_solution_twice() {
    let desk = desk_with(SAMPLE);
    desk.output("triline puzzle book book.toml --to json > puzzles.json");
    let levels = ["easy", "medium", "medium", "hard", "expert"].map(|level| format!("{level}\n").repeat(24));
    assert_eq!(desk.output("triline puzzle grade puzzles.json"), levels.concat());
    let mut used = triline_solver::puzzle::Solutions::default();
    for solution in desk.output("triline puzzle solve puzzles.json").split("\n\n") {
        assert!(used.insert(&solution.parse().unwrap()), "{solution}");
    }
}

#[test]
fn a_book_of_version_1_still_opens() {
    let desk = desk_with(include_str!("../../../fixtures/formats/book-v1.toml"));
    assert_eq!(desk.output("triline puzzle book book.toml --to json").lines().count(), 120);
}

#[test]
fn the_same_file_and_seed_give_the_same_bytes() {
    let desk = desk_with(SAMPLE);
    desk.output("triline puzzle book book.toml -o 1.pdf --threads 1 && triline puzzle book book.toml -o 2.pdf && cmp 1.pdf 2.pdf");
    assert_eq!(desk.run("triline puzzle book book.toml -o 3.pdf --seed 2 && cmp 1.pdf 3.pdf").code, Some(1));
}

#[test]
fn a_section_from_a_file_is_taken_only_if_it_is_sound() {
    let desk = desk_with("title = 'Ours'\n[[section]]\nfiles = ['sample.txt']\n");
    let line: Value = serde_json::from_str(&desk.output("triline puzzle book book.toml --to json")).unwrap();
    assert_eq!(line["rows"][0], "--W-B-");
    for (puzzles, cause) in [(common::SAMPLE.repeat(2), "an earlier puzzle"), (common::empty(6), "`multiple`")] {
        desk.write("sample.txt", &puzzles);
        let ran = desk.run("triline puzzle book book.toml -o book.pdf");
        assert!(ran.code == Some(2) && ran.stderr.contains(cause) && !desk.path("book.pdf").exists(), "{ran:?}");
    }
}

/// Checks `book.pdf`, whose pages are so many points wide and high, and returns their number.
fn assert_printable(desk: &Desk, [width, height]: [usize; 2]) -> usize {
    desk.output("qpdf --check book.pdf && qpdf --qdf --object-streams=disable book.pdf plain.pdf");
    let pages: usize = desk.output("qpdf --show-npages book.pdf").trim().parse().unwrap();
    let sizes = desk.output("pdfinfo -l 9999 book.pdf");
    assert_eq!(sizes.matches(&format!(" {width} x {height} pts")).count(), pages);
    let fonts = desk.output("pdffonts book.pdf");
    assert!(fonts.lines().count() > 2 && fonts.lines().skip(2).all(|font| font.contains("yes yes yes")), "{fonts}");

    let plain = desk.read("plain.pdf");
    assert!(!["/ExtGState", "/SMask", " rg\n", " RG\n"].iter().any(|unwanted| plain.contains(unwanted)));
    for (operator, least) in [(" w", 0.75), (" Tf", 7.0)] {
        let operands = plain.lines().filter_map(|line| line.strip_suffix(operator)?.rsplit(' ').next()?.parse().ok());
        let smallest: f32 = operands.reduce(f32::min).unwrap();
        assert!(smallest >= least, "{smallest}{operator}");
    }

    // A pixel is a point. Odd pages are bound on the left.
    let gutter = if pages <= 150 { 27 } else { 36 };
    desk.output("rm -f page-*; pdftoppm -gray -r 72 book.pdf page");
    for number in 1..=pages {
        let digits = pages.to_string().len();
        let bitmap = std::fs::read(desk.path(&format!("page-{number:0digits$}.pgm"))).unwrap();
        let across = if number % 2 == 1 { gutter..width - 18 } else { 18..width - gutter };
        let pixels = bitmap[bitmap.len() - width * height..].iter().enumerate();
        let mut inked = pixels.filter(|&(_, &grey)| grey != 255).map(|(index, _)| (index % width, index / width));
        assert_eq!(inked.find(|(x, y)| !across.contains(x) || !(18..height - 18).contains(y)), None, "page {number}");
    }
    pages
}

#[test]
#[ignore = "needs qpdf and poppler"]
fn a_book_keeps_the_rules_of_print_on_demand() {
    let desk = desk_with(SAMPLE);
    desk.output("triline puzzle book book.toml -o book.pdf");
    assert!(assert_printable(&desk, [432, 648]).is_multiple_of(2));
    let text = desk.output("pdftotext book.pdf -");
    let numbers: Vec<&str> = text.split("No. ").skip(1).filter_map(|rest| rest.split_whitespace().next()).collect();
    assert!((1..=120).all(|number| numbers.iter().filter(|&&found| found == number.to_string()).count() == 2));

    for (symbols, keys, count) in
        [("suns", "per-page = 1", 150), ("digits", "", 9), ("crosses", "large-print = true", 9)]
    {
        let title = "A title of many words ".repeat(6);
        let section = format!("[[section]]\ntitle = '{title}'\nsize = 8\nsigns = true\ncount = {count}");
        desk.write(
            "book.toml",
            &format!("title = '{title}'\ntrim = '8.5x11in'\nsymbols = '{symbols}'\n{keys}\n{section}"),
        );
        desk.output("triline puzzle book book.toml -o book.pdf");
        assert_eq!(assert_printable(&desk, [612, 792]) > 150, count == 150);
    }
}
