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
    let ids = desk.output("triline puzzle book book.toml --to json | triline puzzle convert --to id | cksum");
    assert_eq!(
        ids, "2505087707 4330\n",
        "these are not the puzzles, or not the order, of the release that the file is from"
    );
}

fn entries(desk: &Desk, book: &str) -> Vec<Value> {
    let lines = desk.output(&format!("triline puzzle book {book} --to json"));
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_book_for_sale_of_version_1_still_opens_and_its_sections_rise_by_score() {
    let all = entries(&desk_with(include_str!("../../../fixtures/formats/book-v1-for-sale.toml")), "book.toml");
    let sections: Vec<&[Value]> = all.chunk_by(|a, b| a["section"] == b["section"]).collect();
    assert_eq!(Vec::from_iter(sections.iter().map(|section| section.len())), [6, 6]);
    assert!(sections.iter().all(|section| section.is_sorted_by_key(|entry| entry["score"].as_u64().unwrap())));
}

#[test]
fn a_volume_shares_no_solution_with_those_that_it_excludes() {
    let volume = |exclude: &str| {
        format!("title = 'T'\nexclude = [{exclude}]\n[[section]]\nsize = 6\nlevel = 'easy'\ncount = 100\n")
    };
    let desk = desk_with(&volume(""));
    desk.write("second.toml", &volume("'book.toml'"));
    desk.output("triline puzzle book second.toml -o second.json");
    desk.write("third.toml", &volume("'second.toml', 'second.json'"));
    let mut used = triline_solver::puzzle::Solutions::default();
    for entry in ["book.toml", "second.toml", "third.toml"].iter().flat_map(|book| entries(&desk, book)) {
        let rows: Vec<String> = serde_json::from_value(entry["solution"].clone()).unwrap();
        assert!(used.insert(&rows.join(" ").parse().unwrap()), "{entry}");
    }
    desk.write("book.toml", &volume("'second.toml'"));
    assert!(
        desk.run("rm *.lock.json; triline puzzle book book.toml --to json").stderr.contains("leads back to book.toml")
    );
}

const EASY_VOLUME: &str = "[[section]]\nsize = 6\nlevel = 'easy'\ncount = 150\n";

#[test]
fn a_volume_excludes_what_the_earlier_one_was_built_with() {
    let desk = desk_with(&format!("title = 'One'\n{EASY_VOLUME}"));
    let first = entries(&desk, "book.toml --seed 5");
    desk.output("triline puzzle book book.toml --seed 5 -o book.pdf");
    // Neither an edit nor a look at another seed's puzzles changes what was printed.
    desk.write("book.toml", "title = 'One'\n[[section]]\nsize = 8\ncount = 1\n");
    desk.output("triline puzzle book book.toml --to json");
    desk.write("second.toml", &format!("title = 'Two'\nexclude = ['book.toml']\n{EASY_VOLUME}"));
    let mut used = triline_solver::puzzle::Solutions::default();
    for entry in first.into_iter().chain(entries(&desk, "second.toml")) {
        let rows: Vec<String> = serde_json::from_value(entry["solution"].clone()).unwrap();
        assert!(used.insert(&rows.join(" ").parse().unwrap()), "{entry}");
    }
}

#[test]
fn a_lock_file_gives_the_same_second_volume_as_making_the_first_again() {
    let desk = desk_with(&format!("title = 'One'\n{EASY_VOLUME}"));
    desk.write("second.toml", &format!("title = 'Two'\nexclude = ['book.toml']\n{EASY_VOLUME}"));
    let without_lock = entries(&desk, "second.toml");
    desk.output("triline puzzle book book.toml --to json && test -e book.lock.json");
    assert_eq!(entries(&desk, "second.toml"), without_lock);
}

#[test]
fn a_lock_file_of_version_1_still_opens() {
    let desk = desk_with("title = 'Two'\nexclude = ['first.toml']\n[[section]]\nfiles = ['sample.txt']\n");
    desk.write("first.lock.json", include_str!("../../../fixtures/formats/book-lock-v1.json"));
    let ran = desk.run("triline puzzle book book.toml --to json");
    assert!(ran.stderr.contains("an earlier puzzle has this one's solution"), "{ran:?}");
}

#[test]
#[ignore = "needs poppler"]
fn accents_on_the_spine_keep_clear_of_its_margins() {
    let desk = desk_with("title = 'Énigmes Ågyptiennes Ç'\nper-page = 1\n[[section]]\nsize = 8\ncount = 150\n");
    desk.output("triline puzzle book book.toml -o book.pdf --cover cover.pdf");
    let pages: f64 = desk.output("qpdf --show-npages book.pdf").trim().parse().unwrap();
    // At 720 pixels to the inch, the spine starts 4410 from the left, and its margins are 45 wide.
    let width = (720.0 * 0.002252 * pages) as usize;
    desk.output(&format!("pdftoppm -gray -r 720 -x 4410 -W {width} -y 0 -H 6000 cover.pdf spine"));
    let bitmap = std::fs::read(desk.path("spine-1.pgm")).unwrap();
    let pixels = bitmap[bitmap.len() - width * 6000..].iter().enumerate();
    let inked = Vec::from_iter(pixels.filter(|&(_, &grey)| grey > 200).map(|(index, _)| index % width));
    assert!(*inked.iter().min().unwrap() >= 44);
    assert!(*inked.iter().max().unwrap() <= width - 44);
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
        assert!(ran.code == Some(2), "{ran:?}");
        assert!(ran.stderr.contains(cause), "{ran:?}");
        assert!(!desk.path("book.pdf").exists(), "{ran:?}");
    }
}

/// Checks `book.pdf`, whose pages are this many points wide and high, and returns their number.
fn assert_printable(desk: &Desk, [width, height]: [usize; 2]) -> usize {
    desk.output("qpdf --check book.pdf && qpdf --qdf --object-streams=disable book.pdf plain.pdf");
    let pages: usize = desk.output("qpdf --show-npages book.pdf").trim().parse().unwrap();
    let sizes = desk.output("pdfinfo -l 9999 book.pdf");
    assert_eq!(sizes.matches(&format!(" {width} x {height} pts")).count(), pages);
    let fonts = desk.output("pdffonts book.pdf");
    assert!(fonts.lines().count() > 2, "{fonts}");
    assert!(fonts.lines().skip(2).all(|font| font.contains("yes yes yes")), "{fonts}");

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

#[test]
#[ignore = "needs qpdf and poppler"]
fn a_cover_fits_its_pages_and_leaves_room_for_the_barcode() {
    for (paper, inches_a_page, count, picture) in
        [("white", 0.002252, 30, ""), ("cream", 0.0025, 150, ""), ("white", 0.002252, 30, "picture = 'front.png'")]
    {
        let keys =
            format!("title = 'Zebra'\nauthor = 'Our Press'\npaper = '{paper}'\nper-page = 1\n[cover]\n{picture}");
        let desk = desk_with(&format!("{keys}\n[[section]]\nsize = 8\ncount = {count}"));
        let ran = desk.run(
            "triline puzzle solve sample.txt -o front.png; triline puzzle book book.toml -o book.pdf --cover cover.pdf",
        );
        assert_eq!((ran.code, ran.stderr.contains("make it 1838 × 2775")), (Some(0), !picture.is_empty()), "{ran:?}");
        let pages: f64 = desk.output("qpdf --show-npages book.pdf").trim().parse().unwrap();
        let info = desk.output("qpdf --check cover.pdf >/dev/null && pdfinfo cover.pdf");
        let size: Vec<&str> = info.split_once("Page size:").unwrap().1.split_whitespace().collect();
        let width = 72.0 * (12.25 + pages * inches_a_page);
        assert!((size[0].parse::<f64>().unwrap() - width).abs() < 0.01, "{info}");
        assert!(size[2] == "666", "{info}");
        assert!(info.contains("Our Press"));
        assert!(desk.output("pdfinfo book.pdf").contains("Our Press"));

        let spine = desk.output(&format!("pdftotext -x 441 -W {} -y 0 -H 666 cover.pdf -", (width - 882.0) as usize));
        assert_eq!(spine.contains("Zebra"), count == 150, "{spine}");
        desk.output("pdftoppm -gray -r 72 -x 279 -y 553 -W 144 -H 86 cover.pdf barcode");
        assert!(std::fs::read(desk.path("barcode-1.pgm")).unwrap().ends_with(&[255; 144 * 86]));
    }
}

#[test]
fn the_record_of_a_book_with_other_puzzles_is_kept_and_can_be_excluded() {
    let desk = desk_with("title = 'One'\n[[section]]\nsize = 6\nlevel = 'easy'\ncount = 1\n");
    desk.output("triline puzzle book book.toml --seed 7 -o printed.pdf");
    let printed = desk.read("book.lock.json");
    desk.output(
        "triline puzzle book book.toml --seed 8 -o proof.pdf && triline puzzle book book.toml --seed 9 -o proof.pdf",
    );
    assert_eq!(desk.read("book.previous-1.lock.json"), printed);
    let generate = "triline puzzle generate --size 6 --level easy --seed 7 --to id";
    assert!(printed.contains(desk.output(generate).trim()));
    assert!(!printed.contains(desk.output(&format!("{generate} --exclude book.previous-1.lock.json")).trim()));
}

#[test]
fn a_book_is_not_written_over_a_lock_file() {
    let desk = desk_with(SAMPLE);
    assert_eq!(desk.run("triline puzzle book book.toml -o first.lock.json").code, Some(2));
}
