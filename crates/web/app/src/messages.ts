// What the page and its worker say to each other.

import type * as pictures from "./binding/screenshots.js";
import type * as binding from "./binding/study.js";

export type Calls = Pick<
  typeof binding & typeof pictures,
  | "generate"
  | "practise"
  | "daily"
  | "lesson"
  | "readPicture"
  | "read"
  | "check"
  | "checkAll"
  | "explain"
  | "walkthrough"
  | "hint"
  | "page"
  | "bestBoard"
  | "puzzlePicture"
  | "boardPicture"
>;

export interface Request {
  module: WebAssembly.Module;
  name: keyof Calls;
  values: unknown[];
  /** After so long a search is asked to stop, and gives its best so far. */
  seconds: number;
}

export type Response = { result: unknown } | { failure: string } | { nodes: number; best: number[] };
