// Prints what the app's engine says, for crates/cli/tests/one_answer.rs: ask.js FILE EXPRESSION [TIMEOUT]
//
// The expression has the engine's functions, and the file's puzzle as `id` and `saved`.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";

const [file, expression, timeout] = process.argv.slice(2);
const binding = resolve(import.meta.dirname, "../../../target/site/binding");
globalThis.watch = () => timeout !== undefined;
const engine = await import(`data:text/javascript;base64,${readFileSync(`${binding}/study.js`, "base64")}`);
engine.initSync({ module: readFileSync(`${binding}/study_bg.wasm`) });

const { saved } = engine.read(readFileSync(file), false, "").games[0];
const id = engine.PuzzleGame.restore(saved).id();
const { width } = new engine.PuzzleGame(id).view("colours");
const names = (cells) => cells.map((cell) => `r${Math.floor(cell / width) + 1}c${(cell % width) + 1}`).join(" ");
const scope = { ...engine, id, saved, names };
delete scope.default;
try {
  console.log(new Function(...Object.keys(scope), `return ${expression}`)(...Object.values(scope)));
} catch (error) {
  console.log(error.message);
}
