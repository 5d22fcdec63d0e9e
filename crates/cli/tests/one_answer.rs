//! Awkward problems, sent through every job, output and front end. All must tell the same outcome and the same cells.
#![cfg(target_os = "linux")]

mod common;

use std::collections::BTreeSet;

use Job::*;
use Way::*;
use common::{Desk, SAMPLE, empty};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Job {
    /// The solution, or the cells that break a rule.
    Solve,
    /// The same, in an output that has no solution to read back.
    Tell,
    /// The verdict, and the cells that break a rule.
    Check,
    /// The cells of the clues and signs that clash.
    Explain,
    /// The status of a board.
    Judge,
    /// The best board's pieces.
    Search,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// A shell command, where `t` is `triline` with the problem's file and flags.
    Command,
    /// An expression with the puzzle `p` or the board `b`, and the timeout `T`.
    Python,
    /// An expression for `ask.js`.
    App,
}

/// The first route of a job is the measure of the others.
const ROUTES: &[(Job, Way, &str)] = &[
    (Solve, Command, "t puzzle solve 2>&1"),
    (Solve, Command, "t puzzle solve --json"),
    (Solve, Command, "t puzzle solve --threads 3 --limit 2 2>&1"),
    (Solve, Command, "t puzzle solve --to csv 2>&1 | tr -d ,"),
    (Solve, Command, "t puzzle solve -o 'a-{n}.txt' 2>&1; cat a-1.txt"),
    (Solve, Command, "t puzzle solve --to html"),
    (Solve, Command, "t puzzle solve -o 'a-{n}.html'; cat a-1.html"),
    (Solve, Command, "t puzzle solve --to html --animate --strategy auto"),
    (Solve, Python, "p.solve(timeout=T) or f'none {names(p.hint().cells)}'"),
    (Solve, Python, "next(p.solutions(timeout=T), None) or f'none {names(p.hint().cells)}'"),
    (Solve, App, "page(saved, 'solution', 'colours')"),
    (Tell, Command, "t puzzle solve --to svg"),
    (Tell, Command, "t puzzle solve --to html --animate --symbols suns"),
    (Tell, Command, "t puzzle hint 2>&1"),
    (Tell, Command, "t puzzle hint --json"),
    (Tell, Command, "t puzzle hint --to html; [ $? = 3 ] && echo unknown"),
    (Tell, Python, "(lambda hint: f'{hint.status} {names(hint.cells)}')(p.hint(timeout=T))"),
    (Tell, App, "page(saved, 'search', 'suns')"),
    (Tell, App, "(({ text, broken }) => text + names(broken))(hint(saved, 'colours').beats.at(-1))"),
    (Check, Command, "t puzzle check 2>&1"),
    (Check, Command, "t puzzle check --json"),
    (Check, Command, "t puzzle grade --json"),
    (Check, Python, "f'{p.check(timeout=T)} {names(p.hint().cells)}'"),
    (Check, App, "check(id).verdict + ' ' + names(hint(saved, 'colours').beats.at(-1).broken)"),
    (Explain, Command, "t puzzle check --explain"),
    (Explain, Command, "t puzzle check --explain --json | sed 's/,\"cells\":[^]]*//'"),
    (
        Explain,
        Python,
        "(lambda d: f'{d.status} {names(d.clash + sum((s[::2] for s in d.signs), ()))}')(p.explain(timeout=T))",
    ),
    (Explain, App, "check(id).verdict + ' ' + names(explain(id, 'colours').cells)"),
    (Judge, Command, "t no3 check"),
    (Judge, Command, "t no3 check --json"),
    (Judge, Command, "t no3 check -o a.html >/dev/null; cat a.html"),
    (Judge, Command, "t no3 check --animate -o a.html >/dev/null; cat a.html"),
    (Judge, Command, "t no3 convert --to svg"),
    (Judge, Python, "b.check().status"),
    (Judge, Python, "b.to_svg()"),
    (Search, Command, "t no3 solve --to moves 2>&1"),
    (Search, Command, "t no3 solve --to html"),
    (Search, Command, "t no3 solve --to html --animate"),
    (Search, Python, "(lambda best: best.to_text('moves') + best.text)(no3.solve(b.size, b.lines))"),
];

struct Problem {
    name: &'static str,
    text: String,
    is_timed: bool,
    /// For each job that takes it: the outcome and, with no solution, the cells to blame.
    truths: Vec<(Job, &'static str, &'static str)>,
}

fn problems() -> Vec<Problem> {
    let puzzle = |name, text: &str, verdict, broken, clash| {
        let outcome = if matches!(verdict, "unique" | "multiple") { "solved" } else { verdict };
        let truths = vec![
            (Solve, outcome, broken),
            (Tell, outcome, broken),
            (Check, verdict, broken),
            (Explain, verdict, clash),
        ];
        Problem { name, text: text.into(), is_timed: verdict == "unknown", truths }
    };
    let board = |name, text: &str, job, outcome| Problem {
        name,
        text: text.into(),
        is_timed: false,
        truths: vec![(job, outcome, "")],
    };
    let first_three = "r1c1 r1c2 r1c3";
    let rows = vec!["\"----------\""; 84].join(",");
    let mut narrow = puzzle(
        "narrow",
        &format!(r#"{{"format":"triline-puzzle","version":1,"unique_lines":true,"rows":[{rows}]}}"#),
        "multiple",
        "",
        "",
    );
    // To show that no cell is forced, or which clues to add, takes hundreds of searches.
    narrow.truths.retain(|(job, ..)| *job == Solve);
    vec![
        puzzle("unique", SAMPLE, "unique", "", ""),
        puzzle("several", &empty(4), "multiple", "", ""),
        puzzle("broken", &empty(6).replacen("---", "BBB", 1), "none", first_three, first_three),
        puzzle("wrong sign", &(empty(6) + "r4c4 x r5c4\nr1c1 = r1c2 = r1c3\n"), "none", "", first_three),
        puzzle("timeout", &empty(66), "unknown", "", ""),
        narrow,
        board("finished", "AB\n0@@\n1@@\nNum of pieces: 4\n", Judge, "finished"),
        board("wrong count", "AB\n0@@\n1@@\nNum of pieces: 3\n", Judge, "misprinted"),
        board("wrong mark", "ABC\n0@@.\n1..=\n2...\n", Judge, "misprinted"),
        board("three in line", "ABC\n0@@@\n1...\n2...\n", Judge, "illegal"),
        board("small", "#board1=6.queens.0.end", Search, "12 is proven"),
        board("large", "#board1=14.any.0.end", Search, "28 is proven"),
    ]
}

/// The texts of the elements that start so.
fn elements<'a>(page: &'a str, start: &str) -> impl Iterator<Item = &'a str> {
    page.split(start).skip(1).filter_map(|rest| rest.split("</p>").next()?.split("</td>").next())
}

/// What a reader sees of a picture's outcome and its last grid, written as plain text would have it.
fn as_plain_text(output: &str) -> String {
    if output.starts_with("<svg") || output.starts_with("<?xml") {
        return output.split('<').filter_map(|tag| tag.split_once('>')).map(|(_, text)| format!("{text} ")).collect();
    }
    let Some((_, table)) = output.rsplit_once("<table>") else { return output.into() };
    let row = |row: &str| -> String {
        let cell = |text: &str| match text.split(' ').collect::<Vec<_>>()[..] {
            [column, row, .., "piece"] => format!("{column} {row}\n"),
            _ => [("white", "W"), ("blue", "B")]
                .iter()
                .find(|(word, _)| text.contains(word))
                .map_or("-", |(_, mark)| mark)
                .into(),
        };
        elements(row, "<td>").map(cell).collect::<String>() + "\n"
    };
    elements(output, "class=\"outcome\">").map(|text| format!("{text}\n")).chain(table.split("<tr>").map(row)).collect()
}

/// The outcome and the cells, whatever the output.
fn told(job: Job, output: &str) -> (String, String) {
    let text = as_plain_text(output);
    let outcomes: &[(&str, &[&str])] = match job {
        Solve | Tell => {
            &[("unknown", &["unknown", "interrupted"]), ("none", &["none", "no solution."]), ("solved", &[""])]
        }
        Check | Explain => &[
            ("unknown", &["unknown", "interrupted"]),
            ("none", &["none"]),
            ("multiple", &["multiple"]),
            ("unique", &["unique"]),
        ],
        Judge => &[("illegal", &["illegal"]), ("misprinted", &["misprinted"]), ("finished", &["finished"])],
        Search => &[("12 is proven", &["12 is proven"]), ("28 is proven", &["28 is proven"])],
    };
    let says = |(_, signs): &&(&str, &[&str])| signs.iter().any(|sign| text.to_lowercase().contains(sign));
    let outcome = outcomes.iter().find(says).map_or(&*text, |(outcome, _)| outcome);
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let cells: Vec<&str> = match (job, outcome) {
        (Solve, "solved") => {
            // Only the first solution of a listing.
            let first = text.trim().split("\n\n").find(|block| block.contains("WB")).unwrap_or_default();
            first
                .split(|letter: char| !letter.is_alphanumeric())
                .filter(|word| word.len() > 3 && word.trim_matches(['W', 'B']).is_empty())
                .collect()
        }
        (Search, _) => Vec::from_iter(BTreeSet::from_iter(text.lines().filter(|line| (3..=4).contains(&line.len())))),
        (_, "none") => {
            Vec::from_iter(BTreeSet::from_iter(words.filter(|word| word.replace(char::is_numeric, "") == "rc")))
        }
        _ => Vec::new(),
    };
    (outcome.into(), cells.join(" "))
}

fn ask(problem: &Problem, job: Job, way: Way, route: &str) -> (String, String) {
    let desk = Desk::new();
    desk.write("problem", &problem.text);
    desk.write("route", route);
    let script = match way {
        Command => {
            let input = if job == Search { "--from problem" } else { "problem" };
            format!("t() {{ triline \"$@\" {input} {}; }}; {route}", if problem.is_timed { "--timeout 0" } else { "" })
        }
        Python => format!(
            r#"python3 - <<'END'
from triline import *
T, text = {}, open("problem").read()
names = lambda cells: " ".join(f"r{{row + 1}}c{{col + 1}}" for row, col in cells)
p = b = {}.parse(text)
try:
    print(eval(open("route").read()))
except TimeoutError:
    print("unknown")
END"#,
            if problem.is_timed { "0" } else { "None" },
            if matches!(job, Judge | Search) { "no3.Board" } else { "Puzzle" },
        ),
        App => format!(
            r#"node {}/../web/tests/ask.js problem "$(cat route)" {}"#,
            env!("CARGO_MANIFEST_DIR"),
            if problem.is_timed { "0" } else { "" }
        ),
    };
    let ran = desk.run(&script);
    assert!(!ran.stdout.is_empty(), "{}: {route}: {ran:?}", problem.name);
    told(job, &ran.stdout)
}

fn every_route_agrees(way: Way) {
    for problem in problems() {
        for &(job, outcome, blamed) in &problem.truths {
            let routes = || ROUTES.iter().filter(|route| route.0 == job);
            let measure = routes().next().map(|&(job, way, route)| ask(&problem, job, way, route)).unwrap();
            let has_grid = (job, outcome) == (Solve, "solved") || job == Search;
            assert_eq!(measure.0, outcome, "{}: {job:?}", problem.name);
            assert!(
                if has_grid { measure.1.len() >= 16 } else { measure.1 == blamed },
                "{}: {measure:?}",
                problem.name
            );
            for &(_, _, route) in routes().skip(1).filter(|route| route.1 == way) {
                // An animation shows another method, which may come to another of several solutions first.
                if job == Solve && problem.name == "several" && route.contains("--animate") {
                    continue;
                }
                assert_eq!(ask(&problem, job, way, route), measure, "{}: {route}", problem.name);
            }
        }
    }
}

#[test]
fn on_the_command_line() {
    every_route_agrees(Command);
}

#[test]
#[ignore = "needs the Python package"]
fn in_python() {
    every_route_agrees(Python);
}

#[test]
#[ignore = "needs `cargo xtask web`"]
fn in_the_app() {
    every_route_agrees(App);
}
