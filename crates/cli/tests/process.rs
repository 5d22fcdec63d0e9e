//! What a transcript cannot show: pipes, signals, limits and files.
#![cfg(target_os = "linux")]

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::time::Duration;

use common::{Desk, SAMPLE, SOLUTION, empty, signal, wait_until};

#[test]
fn a_closed_pipe_ends_an_endless_listing_quietly() {
    let desk = Desk::new();
    desk.write("empty.txt", &empty(20));
    let ran =
        desk.run("set -o pipefail; ulimit -v 200000; triline puzzle solve --all empty.txt | head -n 2000000 | wc -l");
    assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (Some(0), "2000000\n", ""));
}

#[test]
fn a_batch_answers_before_its_input_ends_and_an_interrupt_ends_the_wait() {
    let desk = Desk::new();
    let mut child =
        desk.shell("exec triline puzzle check").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut lines) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (puzzle, verdict) in [(SAMPLE, "unique"), (&empty(4), "multiple")] {
        writeln!(stdin, "{puzzle}").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), verdict);
    }
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn threads_keep_the_order_of_a_batch() {
    let desk = Desk::new();
    desk.output("triline puzzle generate --size 12 --level expert --count 30 --seed 1 > some.txt");
    desk.write("batch.txt", &format!("{}\n{}\n{SAMPLE}\n", desk.read("some.txt"), empty(30)).repeat(40));
    let alone = desk.output("triline puzzle solve batch.txt --threads 1");
    assert_eq!(alone.split("\n\n").count(), 32 * 40);
    assert_eq!(desk.output("triline puzzle solve --threads 5 < batch.txt"), alone);
}

#[test]
fn hostile_sizes_are_refused_in_little_memory() {
    let desk = Desk::new();
    for source in
        ["head -c 1G /dev/zero | tr '\\0' W", "echo 4000000000", "yes junk", "yes ''", "yes WB", "cat /dev/zero"]
    {
        for command in ["puzzle solve", "no3 check", "no3 play --json", "no3 count --config /dev/stdin"] {
            let ran = desk.run(&format!("{source} | (ulimit -v 200000; triline {command} --threads 1)"));
            assert!(ran.code == Some(2), "{source} | {command}: {ran:?}");
            assert!(ran.stderr.starts_with("error: "), "{source} | {command}: {ran:?}");
        }
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let desk = Desk::new();
    desk.write("empty.txt", &empty(6));
    for (file, flags) in [("old.txt", "--all"), ("old.png", "")] {
        desk.write(file, "old");
        // A limit on the size of files stands in for a full disk.
        let ran = desk.run(&format!("trap '' XFSZ; ulimit -f 2; triline puzzle solve empty.txt {flags} -o {file}"));
        assert!(ran.code == Some(2), "{ran:?}");
        assert!(ran.stderr.contains(&format!("cannot write {file}")), "{ran:?}");
        assert_eq!(desk.run(&format!("echo junk | triline puzzle solve -o {file}")).code, Some(2));
        assert_eq!(desk.read(file), "old");
    }
    for destination in ["-o no/such/folder.txt", "-o /dev/full", "> /dev/full"] {
        assert_eq!(desk.run(&format!("triline puzzle solve sample.txt {destination}")).code, Some(2), "{destination}");
    }
    assert_eq!(desk.output("ls -A"), "empty.txt\nold.png\nold.txt\nsample.txt\n");
}

#[test]
fn an_interrupted_search_prints_its_best_board() {
    let desk = Desk::new();
    let mut command = desk.shell("exec triline no3 solve --size 31 --lines any --symmetry none -v");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The first line of the trace comes after the signal handlers are in place.
    let mut stderr = BufReader::new(child.stderr.take().unwrap());
    stderr.read_line(&mut String::new()).unwrap();
    signal(&child, "INT");
    let (mut rest, output) = (String::new(), child.wait_with_output().unwrap());
    stderr.read_to_string(&mut rest).unwrap();
    assert!(output.status.code() == Some(130), "{rest}");
    assert!(rest.contains("only the best found"), "{rest}");
    desk.write("board.txt", &String::from_utf8(output.stdout).unwrap());
    assert!(desk.output("triline no3 check board.txt --lines any").starts_with("legal and finished"));
}

#[test]
fn long_writing_stops_and_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("old.cnf", "old");
    let command = "triline no3 convert --size 128 --lines any -o old.cnf";
    let ran = desk.run(&format!("{command} --timeout 0.1"));
    assert_eq!((ran.code, &*ran.stdout), (Some(3), "unknown\n"));
    let mut child = desk.shell(&format!("exec {command}")).spawn().unwrap();
    wait_until("started", || desk.output("ls -A").contains(".partial"));
    signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!((&*desk.read("old.cnf"), &*desk.output("ls -A")), ("old", "old.cnf\nsample.txt\n"));
}

#[test]
fn a_second_interrupt_ends_a_write_that_nobody_reads() {
    let desk = Desk::new();
    desk.write("empty.txt", &empty(20));
    let mut child = desk.shell("exec triline puzzle solve --all empty.txt").stdout(Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    std::thread::sleep(Duration::from_millis(200));
    let id = child.id();
    wait_until("ended", || desk.run(&format!("kill -INT {id}")).code != Some(0) || child.try_wait().unwrap().is_some());
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn help_shows_the_placeholder_for_a_numbered_name() {
    let desk = Desk::new();
    let help = desk.output("triline puzzle generate --help");
    assert!(help.matches("{n}").count() == 2, "{help}");
    assert!(desk.output("triline man --dir man; cat man/triline-puzzle-solve.1").contains("{n}"));
}

#[test]
fn help_lists_only_the_flags_that_a_command_heeds() {
    let desk = Desk::new();
    let help = desk.output("triline puzzle generate --help");
    assert!(help.contains("--size <N>"), "{help}");
    assert!(!help.contains("--layout"), "{help}");
    assert!(!desk.output("triline help no3 count").contains("--unique-lines"));
}

#[test]
fn a_flag_that_a_command_does_not_heed_is_accepted() {
    let desk = Desk::new();
    assert_eq!(desk.output("triline no3 count --size 3 --unique-lines --symbols suns"), "2\n");
}

#[test]
fn sixteen_shards_merge_to_the_count_though_one_is_killed() {
    let desk = Desk::new();
    let shard = |part: usize| {
        format!("exec triline no3 count --size 12 --lines any --threads 1 --shard {part}/16 -o part-{part}.json")
    };
    // Slowed by being stopped, it lives to write a checkpoint from the middle of its work.
    let mut child = desk.shell(&shard(1)).spawn().unwrap();
    wait_until("started", || desk.path("part-1.json").exists());
    signal(&child, "STOP");
    std::thread::sleep(Duration::from_millis(300));
    signal(&child, "CONT");
    wait_until("advanced", || !desk.read("part-1.json").contains("\"done\":0,"));
    child.kill().unwrap();
    child.wait().unwrap();
    (1..=16).for_each(|part| assert_eq!(desk.output(&shard(part)), ""));
    assert_eq!(desk.output("triline no3 merge part-*.json"), "4348\n");
}

#[test]
fn best_boards_are_accepted_by_the_game() {
    let desk = Desk::new();
    for size in 2..=26 {
        let transcript =
            desk.output(&format!("triline no3 solve --size {size} --moves | triline no3 play --size {size}"));
        assert!(!transcript.contains("Invalid"));
        assert!(transcript.ends_with(&format!("Num of pieces: {}\n", 2 * size)));
    }
}

#[test]
fn the_trace_has_spans_for_reading_solving_and_writing() {
    for script in ["triline puzzle solve sample.txt -v", "RUST_LOG=info triline puzzle solve sample.txt"] {
        let ran = Desk::new().run(script);
        assert!(ran.stdout == SOLUTION, "{ran:?}");
        assert!(["read", "solve", "write"].iter().all(|span| ran.stderr.contains(span)), "{ran:?}");
    }
}

#[test]
fn the_trace_names_the_method_that_is_chosen() {
    let desk = Desk::new();
    for (side, method) in [(6, "small grid"), (20, "prover"), (64, "portfolio")] {
        desk.write("empty.txt", &empty(side));
        let ran = desk.run("triline puzzle solve empty.txt -v");
        assert!(ran.stderr.contains(&format!("method: {method}\n")), "{ran:?}");
    }
}

#[test]
fn every_command_has_an_example_a_man_page_and_completions() {
    let desk = Desk::new();
    let completions = desk.output("triline man --dir man; triline completions bash");
    let puzzle = "solve count merge check compare hint grade generate convert play mark book"
        .split(' ')
        .map(|command| ("puzzle", command));
    for (problem, command) in
        puzzle.chain("play solve compare count merge check convert".split(' ').map(|command| ("no3", command)))
    {
        assert!(
            desk.output(&format!("triline {problem} {command} --help"))
                .contains(&format!("  triline {problem} {command} "))
        );
        assert!(desk.read(&format!("man/triline-{problem}-{command}.1")).contains(".TH"));
        assert!(completions.contains(command));
    }
}

#[test]
fn no_damaged_config_panics() {
    let (desk, sample) = (Desk::new(), include_str!("../../../fixtures/formats/config-v1.toml"));
    for (index, junk) in
        (0..sample.len()).zip(["", "é", "\"", "[", "\n", "=", ".", "\r", "99999999999999999999"].into_iter().cycle())
    {
        desk.write("triline.toml", &format!("{}{junk}{}", &sample[..index], &sample[index + 1..]));
        let ran = desk.run("triline puzzle check sample.txt");
        assert!(matches!(ran.code, Some(0 | 1)) || ran.stderr.starts_with("error: triline.toml:"), "{ran:?}");
    }
}

#[test]
fn a_file_gets_the_format_that_its_extension_names_or_is_refused() {
    let desk = Desk::new();
    for (command, file, start) in [
        ("puzzle solve sample.txt", "s.csv", "B,W,W"),
        ("puzzle solve sample.txt", "s.json", "{\"puzzle\":1"),
        ("puzzle hint sample.txt", "h.json", "{\"puzzle\":1"),
        ("puzzle convert sample.txt", "p.cnf", "c 3-In-A-Row"),
        ("no3 solve --size 4", "b.rle", "x = 4"),
        ("no3 solve --size 4", "b.csv", "x,y"),
    ] {
        assert!(desk.output(&format!("triline {command} -o {file}; cat {file}")).starts_with(start), "{file}");
    }
    for command in
        ["puzzle solve sample.txt -o x.xlsx", "puzzle solve sample.txt -o x.rle", "no3 count --size 4 -o x.png"]
    {
        assert_eq!(desk.run(&format!("triline {command}")).code, Some(2), "{command}");
    }
    assert_eq!(desk.output("triline puzzle solve s.csv s.json"), format!("{SOLUTION}\n{SOLUTION}"));
    assert_eq!(desk.output("triline puzzle solve $(triline puzzle convert sample.txt --to id)"), SOLUTION);
}

#[test]
fn a_generation_that_makes_nothing_says_why_and_keeps_the_old_file() {
    let desk = Desk::new();
    for (flags, file, code, cause) in [
        ("--size 60 --count 320 --timeout 0.000001", "old.png", 2, "cells"),
        ("--size 257", "old.txt", 2, "256"),
        ("--size 256 --level hard --timeout 0.001", "old.txt", 3, ""),
    ] {
        desk.write(file, "old");
        let ran = desk.run(&format!("triline puzzle generate {flags} -o {file}"));
        assert!(ran.code == Some(code), "{ran:?}");
        assert!(ran.stderr.contains(cause), "{ran:?}");
        assert!(!ran.stderr.contains("--odd"), "{ran:?}");
        assert_eq!(desk.read(file), "old");
    }
}

#[test]
fn a_bad_puzzle_does_not_hide_an_earlier_timeout() {
    let desk = Desk::new();
    desk.write("batch.txt", &format!("{}\n4\nWB\n", empty(200)));
    let ran = desk.run("triline puzzle check batch.txt --timeout 0.05 --strategy naive");
    assert!(ran.code == Some(3), "{ran:?}");
    assert!(ran.stdout == "unknown\n", "{ran:?}");
    assert!(ran.stderr.contains("error"), "{ran:?}");
}

#[test]
fn a_strategy_that_cannot_steer_a_search_is_named() {
    for flags in ["--size 33", "--size 4 --goal fewest"] {
        let ran = Desk::new().run(&format!("triline no3 solve {flags} --strategy random"));
        assert!(ran.stderr.contains("--strategy random does not apply"), "{ran:?}");
    }
}

#[test]
fn a_game_is_saved_when_its_terminal_hangs_up() {
    let desk = Desk::new();
    // `script` lends the game a terminal.
    let game = "echo $$ > pid; exec triline puzzle play sample.txt --save game.json";
    let mut command = desk.shell(&format!("exec script -qfec 'stty rows 30 cols 90; {game}' screen.txt"));
    let mut terminal = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    wait_until("drawn", || desk.path("screen.txt").exists() && desk.read("screen.txt").contains("undo"));
    desk.output("kill -HUP $(cat pid)");
    terminal.wait().unwrap();
    assert!(desk.read("game.json").contains("triline-puzzle-game"));
}

#[test]
fn an_estimate_samples_a_long_count() {
    let desk = Desk::new();
    desk.write("empty.txt", &empty(12));
    for count in ["no3 count --size 14 --lines any", "puzzle count empty.txt --shard 1/2"] {
        let ran = desk.run(&format!("triline {count} --estimate --json --timeout 2"));
        let estimate: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
        // A busy machine may finish no task in that time.
        assert_eq!(ran.code, Some(if estimate["is_lower_bound"] == true { 3 } else { 0 }), "{ran:?}");
        let number = |key: &str| estimate[key].as_f64().unwrap();
        assert!(number("tasks") > 1000.0, "{estimate}");
        assert!(number("sampled") <= number("tasks"), "{estimate}");
        assert!(number("core_hours") > 0.0, "{estimate}");
    }
}

#[test]
fn an_estimate_that_could_time_nothing_gives_a_lower_bound() {
    let desk = Desk::new();
    let unsampled = desk.run("triline no3 count --size 22 --lines any --estimate --timeout 0.01");
    assert!(unsampled.code == Some(3), "{}", unsampled.stdout);
    assert!(unsampled.stdout.contains("takes over"), "{}", unsampled.stdout);
}

#[test]
fn a_count_that_runs_out_of_time_says_how_far_it_got() {
    let desk = Desk::new();
    desk.write("empty.txt", &empty(12));
    let stopped = desk.run("triline puzzle count empty.txt --unique-lines --timeout 1 -o part.json");
    assert!(stopped.stderr.contains("out of time, with 0 of "), "{}", stopped.stderr);
    assert!(stopped.stderr.contains("; the same command goes on from part.json"), "{}", stopped.stderr);
}

#[test]
fn generated_puzzles_of_every_variant_are_read_back_as_they_were_made() {
    let desk = Desk::new();
    for variant in 0..32 {
        let flag = |bit: u32, flag| if variant >> bit & 1 == 1 { flag } else { "" };
        let size = ["8", "8x6", "7", "7x6"][variant & 3];
        let rules = [flag(2, "--unique-lines"), flag(3, "--signs"), flag(4, "--tidy")].join(" ");
        let generate = format!("triline puzzle generate --size {size} --odd {rules} --count 4 --seed {variant}");
        let read_back = desk.output(&format!("{generate} -o new.txt && triline puzzle convert new.txt --odd --to id"));
        assert_eq!(read_back, desk.output(&format!("{generate} --to id")), "{generate}");
    }
}

#[test]
fn a_strategy_in_the_config_steers_only_the_search_that_is_asked_for() {
    let desk = Desk::new();
    desk.output("triline puzzle generate --size 24 --level expert --seed 1 > hard.txt; echo No solution. > none.txt");
    let commands =
        ["hint hard.txt", "grade hard.txt --json", "check --explain hard.txt", "mark hard.txt none.txt --json"];
    let outputs = || commands.map(|command| desk.run(&format!("triline puzzle {command} --timeout 20")).stdout);
    let usual = outputs();
    desk.write("triline.toml", "[solver]\nstrategy = 'naive'");
    assert_eq!(outputs(), usual);
}

#[test]
fn a_binary_file_is_named_for_what_it_is() {
    let desk = Desk::new();
    for (head, kind) in [
        (r"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIF"),
        (r"\0\0\0\x18ftypavif\0\0\0\0mif1avif", "AVIF"),
        (r"II*\0\x08\0\0\0\x0e\0\0\x01", "TIF"),
        ("%%PDF-1.7", "PDF"),
    ] {
        for command in ["puzzle solve", "no3 check", "puzzle generate --mask"] {
            let ran = desk.run(&format!("printf '{head}' > file; triline {command} file"));
            assert!(ran.stderr.contains(kind), "{command}: {ran:?}");
        }
    }
}

#[test]
fn a_search_with_signs_does_not_stay_in_one_hard_corner() {
    let desk = Desk::new();
    desk.write("corner.txt", include_str!("../../../fixtures/hard-corner.txt"));
    let ran = desk.run("triline puzzle check corner.txt --threads 1 --stats");
    let nodes: u64 = ran.stderr.split(' ').nth(1).unwrap().parse().unwrap();
    assert!(ran.stdout == "none\n", "{}", ran.stderr);
    assert!(nodes < 15_000, "{}", ran.stderr);
}

#[test]
fn a_screenshot_goes_wherever_a_puzzle_does_and_hints_go_on_from_its_moves() {
    let desk = Desk::new();
    desk.output("triline puzzle convert sample.txt --symbols suns -o new.png");
    let ran = desk.run("cat new.png | triline puzzle solve");
    assert!(ran.stdout == common::SOLUTION, "{ran:?}");
    assert!(ran.stderr.contains("6 × 6 with 9 givens"), "{ran:?}");
    assert_eq!(desk.output("triline puzzle convert new.png --to assignment"), common::SAMPLE);

    let puzzle = triline_core::puzzle::Puzzle::new(common::SAMPLE[2..].parse().unwrap());
    let mistaken = common::SAMPLE[2..].replace("BB--W-", "BBW-WB").parse().unwrap();
    let figure = triline_draw::Figure::position("Mine", &puzzle, &mistaken).with_symbols("digits".parse().unwrap());
    let mut file = std::fs::File::create(desk.path("mine.png")).unwrap();
    triline_draw::write_figures(&mut file, &[figure], "png".parse().unwrap(), Default::default()).unwrap();
    for command in ["hint mine.png", "hint sample.txt --from mine.png"] {
        assert_eq!(desk.run(&format!("triline puzzle {command}")).stdout, "Mistake: no solution has your r3c6.\n");
    }
}

#[test]
fn a_verdict_comes_before_its_explanation_and_outlasts_the_time() {
    let desk = Desk::new();
    desk.write("open.txt", &format!("200\n{}", format!("{}\n", "-".repeat(200)).repeat(200)));
    // The explanation would take minutes, so only a line that is printed first can end the wait.
    let first = desk
        .run("coproc { exec triline puzzle check open.txt --explain; }; read -r line <&$COPROC; kill $!; echo $line");
    assert_eq!(first.stdout, "multiple\n");
    let stopped =
        desk.run("echo old > report.json; triline puzzle check open.txt --explain --timeout 2 -o report.json");
    let report = desk.read("report.unfinished.json");
    assert!(report.contains(r#""status":"multiple""#) && report.contains(r#""partial":true"#));
    assert_eq!((stopped.code, desk.read("report.json")), (Some(1), "old\n".into()));
}

#[test]
fn a_report_is_drawn_with_its_marks_and_its_verdict_is_printed() {
    let desk = Desk::new();
    for (command, rows, verdict, legend) in [
        ("check", "BB\n-B", "none\n", "change this: one solution"),
        ("check", "--\n--", "multiple\n", "undetermined"),
        ("grade", "B-\n--", "easy\n", "fc: full-count (easy)"),
    ] {
        desk.write("draft.txt", rows);
        assert_eq!(desk.run(&format!("triline puzzle {command} draft.txt -o report.svg")).stdout, verdict);
        assert!(desk.read("report.svg").contains(&format!(">{legend}<")), "{legend}");
    }
}
