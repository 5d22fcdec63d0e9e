//! The rest of the long work: reading any file, explaining, teaching, drawing pictures and pages, and searching for boards.

use serde_json::json;
use triline_core::puzzle::{Game, Level, Symbols};
use triline_core::wording::{Worded, Wording};
use triline_draw::{Figure, Kind, Paper, write_figures};
use triline_io::no3::parse_game;
use triline_io::puzzle::formats::id;
use triline_io::puzzle::{ReadOptions, Reader, SavedGame, parse_link};
use triline_io::{ReadError, Suggestion};
use triline_jobs::puzzle as jobs;
use triline_solver::no3;
use triline_solver::puzzle::Solver;
use wasm_bindgen::prelude::*;

use crate::convert::{explanation_step, game_of, indices, remark, saved_of, to_js, written};
use crate::watching::options;

/// The puzzles of a text that are offered.
const MAX_READ: usize = 100;
const FRAMES: usize = 2000;
/// What a phone can spare for tables.
const MEMORY: u64 = 128 << 20;

/// The puzzles, or saved games, in any text or file.
#[wasm_bindgen(unchecked_return_type = "Reading")]
pub fn read(bytes: &[u8], allows_odd_sides: bool, marks: &str) -> Result<JsValue, JsError> {
    let mut options = ReadOptions::default();
    options.odd = allows_odd_sides;
    options.marks =
        (!marks.is_empty()).then(|| marks.parse()).transpose().map_err(|cause: String| JsError::new(&cause))?;
    let in_words = |error: ReadError| {
        let advice = match error.suggestion() {
            Some(Suggestion::AllowOddSides) => "; if it is meant, tick “Odd sides” under “More ways to read it”",
            Some(Suggestion::NameMarks | Suggestion::NameFormat(_)) => {
                "; you can name its marks under “More ways to read it”"
            }
            _ => "",
        };
        JsError::new(&format!("{error}{advice}"))
    };
    let mut note = None;
    let linked = || {
        let text = str::from_utf8(bytes).ok().filter(|text| text.matches("puzzle=").count() == 1)?;
        Some(SavedGame::from(&parse_link(text.trim()).ok()?))
    };
    let games: Vec<SavedGame> = match SavedGame::read(bytes).ok().or_else(linked) {
        Some(game) => vec![game],
        None => {
            let mut reader = Reader::new(bytes, options);
            let read = || {
                let read = reader.next();
                note = note.take().or_else(|| reader.reading().map(ToString::to_string));
                read.map(|read| read.map(SavedGame::new))
            };
            std::iter::from_fn(read).take(MAX_READ + 1).collect::<Result<_, _>>().map_err(in_words)?
        }
    };
    let entry =
        |game: &SavedGame| Ok(json!({ "saved": written(|out| game.write(out))?, "title": game.puzzle.title() }));
    let entries = games.iter().take(MAX_READ).map(entry).collect::<Result<Vec<_>, JsError>>()?;
    Ok(to_js(&json!({ "games": entries, "isCutShort": games.len() > MAX_READ, "note": note })))
}

/// How many solutions a puzzle has, and its level.
#[wasm_bindgen(unchecked_return_type = "Verdict")]
pub fn check(id: &str) -> Result<JsValue, JsError> {
    let (puzzle, mut solver) = (id::parse(id)?, Solver::new(options()));
    let report = jobs::grade(&mut solver, &puzzle)?.advised(&mut solver, &puzzle);
    let advice = report.advice.map(|advice| advice.to_string());
    Ok(to_js(&json!({ "verdict": report.verdict.name(), "level": report.level.map(Level::name), "advice": advice })))
}

/// The verdicts of a batch, a line each.
#[wasm_bindgen(js_name = checkAll)]
pub fn check_all(text: &str, unique_lines: bool) -> Result<String, JsError> {
    let mut solver = Solver::new(options());
    let mut verdicts = String::new();
    for puzzle in Reader::new(text.as_bytes(), ReadOptions::default()) {
        verdicts.extend([jobs::check(&mut solver, &puzzle?.with_unique_lines(unique_lines))?.word(), "\n"]);
    }
    Ok(verdicts)
}

/// A technique, shown on a board.
#[wasm_bindgen(unchecked_return_type = "Lesson")]
pub fn lesson(
    technique: &str,
    #[wasm_bindgen(unchecked_param_type = "Symbols")] symbols: &str,
) -> Result<JsValue, JsError> {
    let lesson = jobs::lesson(technique.parse()?, &options())?;
    let explanation = Vec::from_iter(
        lesson.explanation(symbols.parse()?).iter().map(|one| explanation_step(one, lesson.position.width())),
    );
    Ok(to_js(&json!({ "saved": saved_of(&Game::at(lesson.puzzle, &lesson.position))?, "beats": explanation })))
}

fn svg(figure: Figure, for_print: bool) -> Result<String, JsError> {
    written(|out| write_figures(out, &[if for_print { figure.for_print() } else { figure }], Kind::Svg, Paper::A4))
}

/// The position of a saved game, as SVG.
#[wasm_bindgen(js_name = puzzlePicture)]
pub fn puzzle_picture(
    saved: &str,
    #[wasm_bindgen(unchecked_param_type = "Symbols")] symbols: &str,
    for_print: bool,
) -> Result<String, JsError> {
    let SavedGame { puzzle, position, .. } = saved.parse()?;
    let figure = Figure::position(puzzle.title().unwrap_or("3-In-A-Row"), &puzzle, &position);
    svg(figure.with_symbols(symbols.parse()?), for_print)
}

/// The same for no-three-in-line.
#[wasm_bindgen(js_name = boardPicture)]
pub fn board_picture(saved: &str, for_print: bool) -> Result<String, JsError> {
    svg(Figure::judged("No three in line", &parse_game(saved)?.into()), for_print)
}

/// A whole page for a saved game: the puzzle beside its solution, the steps from its position, or the search.
#[wasm_bindgen]
pub fn page(
    saved: &str,
    #[wasm_bindgen(unchecked_param_type = "'solution' | 'steps' | 'search'")] kind: &str,
    #[wasm_bindgen(unchecked_param_type = "Symbols")] symbols: &str,
) -> Result<String, JsError> {
    let game = game_of(saved)?;
    let (puzzle, symbols, mut solver) = (game.puzzle().clone(), symbols.parse::<Symbols>()?, Solver::new(options()));
    let animation = match kind {
        "steps" => {
            let (mut position, mut hints) = (game.position().clone(), Vec::new());
            let wrong =
                if position == *puzzle.clues() { Vec::new() } else { solver.wrong_cells(&puzzle, &position)? };
            wrong.iter().for_each(|&at| position[at] = None);
            solver.for_each_hint(&puzzle, &position, |hint| {
                hints.push(jobs::HintDetails::of(hint, &puzzle, &position));
                std::ops::ControlFlow::Continue(())
            })?;
            let title = if wrong.is_empty() { "Step by step" } else { "Step by step, without your mistakes" };
            jobs::animate_hints(title, &puzzle, &position, &hints, symbols)
        }
        "search" => jobs::race("Two searches", &puzzle, symbols, &options(), &[], 1, FRAMES).animation,
        _ => {
            let figure = jobs::solve(&mut solver, &puzzle).figure("3-In-A-Row", &puzzle, symbols);
            return written(|out| write_figures(out, &[figure], Kind::Html, Paper::A4));
        }
    };
    written(|out| animation.write(out, Kind::Html))
}

/// The best way to finish a saved no-three-in-line game: the whole board, how good it is, and the next move.
#[wasm_bindgen(js_name = bestBoard, unchecked_return_type = "{ pieces: number[]; text: string; hint: Remark }")]
pub fn best_board(
    saved: &str,
    #[wasm_bindgen(unchecked_param_type = "'most' | 'fewest'")] goal: &str,
) -> Result<JsValue, JsError> {
    let mut task = no3::Task::new(parse_game(saved)?);
    task.goal = goal.parse()?;
    task.memory = MEMORY;
    let mut best = no3::Solver::new(options()).solve(&task)?;
    // The worker says stop only when its time is up.
    if let no3::Standing::Stopped(stopped) = &mut best.standing {
        *stopped = triline_solver::Stopped::Timeout;
    }
    let (hint, square) = (best.next_move().to_string(), best.next_move().square);
    Ok(to_js(&json!({
        "pieces": indices(best.board.pieces().iter().copied(), best.board.size()),
        "text": best.in_words(Wording::for_player(Symbols::Colours)),
        "hint": remark(&hint, square, best.board.size()),
    })))
}
