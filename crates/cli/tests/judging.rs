//! Small programs that are right, wrong in each way, or unruly, and what the judge makes of them.
#![cfg(target_os = "linux")]

mod common;

use common::Desk;
use serde_json::Value;

/// Plain backtracking, which forgets the rule that is named in `forget`.
const SOLVER: &str = r#"
function fits(r, c, across,   i, v, run, count) {
    for (i = 1; i <= n; i++) {
        v = across ? g[r, i] : g[i, c]
        run = v == g[r, c] ? run + 1 : 0
        count += v == g[r, c]
        if (run > 2 && forget != "three-in-a-" (across ? "row" : "column")) return 0
    }
    return count <= n / 2 || forget == "unbalanced-" (across ? "row" : "column")
}
function fill(k,   r, c, i, given) {
    if (k == n * n) return 1
    r = int(k / n) + 1; c = k % n + 1; given = g[r, c] != "-"
    if (given) return (forget == "givens-break-a-rule" || fits(r, c, 1) && fits(r, c, 0)) && fill(k + 1)
    for (i = 1; i <= 2; i++) { g[r, c] = substr("BW", i, 1); if (fits(r, c, 1) && fits(r, c, 0) && fill(k + 1)) return 1 }
    g[r, c] = "-"
    return 0
}
NR == 1 { n = $1 }
NR > 1 { for (c = 1; c <= n; c++) g[NR - 1, c] = substr($0, c, 1) }
END {
    if (!fill(0)) { print "No solution."; exit }
    for (r = 1; r <= n; r++) { for (c = 1; c <= n; c++) printf "%s", g[r, c]; print "" }
}"#;

fn reports(desk: &Desk, words: &str) -> Vec<Value> {
    let ran = desk.run(&format!("triline {words} --json"));
    assert!(matches!(ran.code, Some(0 | 1)), "{ran:?}");
    ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The name, status and reason of each case that a script fails.
fn failures(desk: &Desk, words: &str, script: &str) -> Vec<[String; 3]> {
    desk.write("program.sh", script);
    let report = reports(desk, &format!("{words} --run 'bash {{}}' program.sh")).remove(0);
    let failed = report["cases"].as_array().unwrap().iter().filter(|case| case["status"] != "right");
    failed.map(|case| ["name", "status", "reason"].map(|key| case[key].as_str().unwrap().to_owned())).collect()
}

#[test]
fn triline_passes_its_own_cases_and_those_are_as_they_are_named() {
    let desk = Desk::new();
    for flags in ["--seed 1", "--seed 2 --unique-lines"] {
        desk.output(&format!("rm -rf cases; triline puzzle judge {flags} --write-cases cases"));
        assert!(
            failures(&desk, &format!("puzzle judge {flags} --strict"), &format!("triline puzzle solve {flags}"))
                .is_empty()
        );
        for (name, verdict) in [("one-solution", "unique"), ("several", "multiple"), ("no-solution", "none")] {
            let verdicts = desk.run(&format!("triline puzzle check {flags} cases/*-{name}*.in")).stdout;
            assert!(verdicts.lines().count() > 1, "{name}: {verdicts}");
            assert!(verdicts.lines().all(|line| line == verdict), "{name}: {verdicts}");
        }
    }
    for flags in ["--size 1", "--size 5 --lines any", "--size 26 --layout spaced"] {
        assert!(failures(&desk, &format!("no3 judge {flags}"), &format!("triline no3 play {flags}")).is_empty());
    }
}

#[test]
fn each_forgotten_rule_is_caught_by_its_own_case() {
    let desk = Desk::new();
    desk.write("solver.awk", SOLVER);
    desk.output("triline puzzle judge --write-cases cases; rm $(grep -lxE '8|1.' cases/*.in)");
    assert!(failures(&desk, "puzzle judge --cases cases", "awk -f solver.awk").is_empty());
    for rule in ["three-in-a-row", "three-in-a-column", "unbalanced-row", "unbalanced-column", "givens-break-a-rule"] {
        let failed = failures(&desk, "puzzle judge --cases cases", &format!("awk -v forget={rule} -f solver.awk"));
        assert!(failed.iter().any(|[name, status, _]| name.ends_with(rule) && status == "wrong"), "{rule}: {failed:?}");
    }
    let failed = failures(&desk, "puzzle judge --cases cases", "triline puzzle solve --unique-lines; true");
    assert!(failed.iter().any(|[name, ..]| name.ends_with("equal-rows-allowed")), "{failed:?}");
}

#[test]
fn an_unruly_program_is_ended_with_all_its_children_and_the_rest_go_on() {
    let desk = Desk::new();
    let leave =
        "sleep 300 & echo $! >> left; setsid bash -c 'sleep 300 & echo $! >> left; wait' & echo $! >> left; sleep 0.1";
    for (script, status, reason) in [
        ("echo oops >&2; exit 3", "crashed", "status 3, after the error `oops`"),
        ("kill -SEGV $$", "crashed", "segmentation fault"),
        (&format!("{leave}; while :; do :; done"), "out-of-time", "1 s"),
        ("yes", "too-much-output", "1024 KiB"),
        ("yes >&2", "too-much-output", "KiB"),
        ("sleep 0.1; x=$(head -c 100000000 /dev/zero | tr '\\0' x); triline puzzle solve", "crashed", ""),
        ("true", "wrong", "there is no answer"),
        ("printf 'Enter n: '; triline puzzle solve", "wrong", "with no prompt, and line 1 is `Enter n: BWWBBW`"),
    ] {
        let failed = failures(&desk, "puzzle judge --cases sample.txt --timeout 1 --memory 20M", script);
        assert!(
            matches!(&failed[..], [[_, found, why]] if found == status && why.contains(reason)),
            "{script}: {failed:?}"
        );
    }
    assert!(failures(&desk, "puzzle judge --cases sample.txt", &format!("{leave}; triline puzzle solve")).is_empty());
    let left = desk.read("left");
    assert!(left.lines().count() == 6, "{left}");
    assert!(left.lines().all(|id| !std::path::Path::new("/proc").join(id).exists()), "{left}");
}

#[test]
fn only_strict_minds_the_form_of_a_solution() {
    let (desk, script) = (Desk::new(), "triline puzzle solve | sed 's/./& /g'");
    assert!(failures(&desk, "puzzle judge --cases sample.txt", script).is_empty());
    assert!(failures(&desk, "puzzle judge --cases sample.txt --strict", script)[0][2].contains("exact format"));
}

#[test]
fn the_first_difference_in_a_game_is_put_in_words() {
    let desk = Desk::new();
    desk.write("moves.txt", "A 0\na 1\nB 0\nC 0\nA 1\nB 1\nC 2\nB 2\n");
    for (filter, words) in [
        ("sed 's/0@@=/0@@./'", "after move 3 (`B 0`), square C 0 should be `=`, since A 0, B 0 and C 0 are in a line"),
        (
            "sed '0,/Invalid.*/s//Bad/'",
            "after move 2 (`a 1`), it should print `Invalid. Try again!`, since the letter is in lower case",
        ),
        ("sed 's/0@@=/0@@./'; exit 4", "are in a line, and it prints `.`; later, it ended with status 4"),
        ("sed 's/$/\\r/'", "at the start, its lines end in a carriage return"),
        ("sed 's/row): /row):/'", "at the start, the prompt should be"),
        ("head -n -1", "the output ends; next should come `Num of pieces: "),
        ("cat; echo Bye", "the game is over, but it goes on to print `Bye`"),
        ("cat >/dev/null; triline no3 play --size 3 --layout spaced <moves.txt", "in the spaced layout"),
    ] {
        let failed =
            failures(&desk, "no3 judge --size 3 --cases moves.txt", &format!("triline no3 play --size 3 | {filter}"));
        assert!(failed[0][2].contains(words), "{filter}: {failed:?}");
    }
}

#[test]
fn a_class_gets_a_gradebook_pages_and_results_in_which_names_stay_text() {
    let desk = Desk::new();
    desk.write("=1+1", "triline puzzle solve");
    desk.write("<b>ann", "echo '<script>'");
    let ran =
        desk.run("triline puzzle judge --cases sample.txt --run bash '=1+1' '<b>ann' -o grades.csv --feedback pages");
    assert_eq!((ran.code, ran.stdout.lines().count()), (Some(1), 2));
    assert_eq!(
        desk.read("grades.csv"),
        "submission,passed,total,percent,sample\n'=1+1,1,1,100,right\n'<b>ann,0,1,0,wrong\n"
    );
    let page = desk.read("pages/<b>ann.html");
    assert!(page.contains("<svg"));
    assert!(page.contains("script"));
    assert!(!page.contains("<script"));
    assert!(!page.contains("<b>"));

    desk.run("triline puzzle judge --cases sample.txt --run bash '<b>ann' --gradescope results.json");
    let results: Value = serde_json::from_str(&desk.read("results.json")).unwrap();
    let test = &results["tests"][0];
    assert!(results["score"] == 0);
    assert!(test["max_score"] == 1);
    assert!(test["status"] == "failed");
    assert!(results["test_output_format"] == "text");
}

#[test]
fn an_interrupt_keeps_what_was_judged_and_leaves_no_program_running() {
    let desk = Desk::new();
    desk.write("quick", "triline puzzle solve");
    desk.write("slow", "echo $$ > left; kill -INT $PPID; sleep 300");
    let ran = desk.run(
        "triline puzzle judge --cases sample.txt --threads 1 --timeout 300 --run bash quick slow quick -o grades.csv",
    );
    assert_eq!((ran.code, &ran.stdout[..]), (Some(130), "quick: 1 of 1 case right\n"));
    assert!(desk.read("grades.csv").ends_with("quick,1,1,100,right\n"));
    assert!(!std::path::Path::new("/proc").join(desk.read("left").trim()).exists());
}
