// A grid of cells for touch, mouse, keyboard and screen reader. It shows what it is told, and knows no game.

import { h } from "./dom.js";
import { roundButton } from "./widgets.js";

/** Smaller cells than this are hard to hit, so Zoom is offered. */
const COMFORTABLE_PIXELS = 32;
const LONG_PRESS_MILLISECONDS = 500;
const MOVES: Record<string, [number, number]> = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  home: [0, -Infinity],
  end: [0, Infinity],
  pageup: [-Infinity, 0],
  pagedown: [Infinity, 0],
};

export interface Cell {
  classes: string;
  /** What a screen reader says. */
  label: string;
  /** A character or a number that is written in it. */
  text?: string;
}

/** A sign or, with no `isSame`, a place for one. */
export interface Edge {
  cell: number;
  isAcross: boolean;
  isSame?: boolean;
  isFramed?: boolean;
}

/** How a cell is pointed at. */
export type Mark = "look" | "fault" | "move";
export type Marks = Partial<Record<Mark, number[]>>;

/** A point within a cell, from 0 to 1 each way. */
export type Point = [x: number, y: number];
/** A tap, a click, Space or Enter; or, as `isOther`, a right click or a long press. */
export type Press = (cell: number, isOther: boolean, within: Point) => void;

const MIDDLE: Point = [0.5, 0.5];
const MARK_WORDS: Record<Mark, string> = { look: "look here", fault: "striped", move: "framed" };

export class Grid {
  readonly stage = h("div", { class: "stage" });
  readonly zoom = roundButton("zoom", "Zoom", () => this.toggleZoom());
  /** The cell that keys act on, which is the last one tapped. */
  focused = 0;
  /** It takes the focus for all its cells. Focusing a cell is slow, and browsers pull nearby touches to one that can be. */
  private readonly table = h("div", { role: "grid", "aria-label": "The grid", tabindex: "0" });
  private readonly rows: HTMLElement[] = [];
  private readonly cells: HTMLElement[] = [];
  /** What each cell shows, so that only those that change are touched. */
  private readonly drawn: string[] = [];

  constructor(
    private readonly width: number,
    private readonly height: number,
    look: string,
    private readonly press: Press = () => undefined,
  ) {
    this.table.className = `grid ${look}`;
    this.table.style.cssText = `--columns: ${width}; --rows: ${height}`;
    for (let row = 0; row < height; row++) {
      const cells = Array.from({ length: width }, (_, col) =>
        // A win passes over the cells from corner to corner.
        h("div", {
          role: "gridcell",
          id: `cell-${row * width + col}`,
          "data-cell": String(row * width + col),
          style: `--along: ${(row + col) / (width + height)}`,
        }),
      );
      this.cells.push(...cells);
      // A row lies over the next, into which its signs reach.
      this.rows.push(h("div", { role: "row", class: "row", style: `z-index: ${height - row}` }, ...cells));
    }
    this.moveCursor(0);
    this.table.append(...this.rows);
    this.stage.append(this.table);

    this.listenForTaps();
    Object.assign(this.zoom, { hidden: true, ariaPressed: "false" });
    new ResizeObserver(() => {
      const isSmall = (this.cells[0]?.offsetWidth ?? 0) < COMFORTABLE_PIXELS;
      this.zoom.hidden = !isSmall && !this.table.classList.contains("zoomed");
    }).observe(this.stage);
  }

  private listenForTaps(): void {
    // A browser may move a click to something near the finger, but it reports truly where the finger came down.
    let down: PointerEvent | null = null;
    let isTaken = false;
    const take = (event: MouseEvent, isOther: boolean): void => {
      const found = down ? this.cellUnder(down) : this.cellOf(event.target);
      if (!found) return;
      event.preventDefault();
      if (isTaken) return;
      isTaken = down !== null;
      this.table.classList.remove("keyed");
      this.focus(found[0]);
      this.press(found[0], isOther, found[1]);
    };
    this.table.addEventListener("pointerdown", (event) => ([down, isTaken] = [event, false]));
    this.table.addEventListener("pointercancel", () => ([down, isTaken] = [null, false]));
    this.table.addEventListener("contextmenu", (event) => take(event, true));
    // Not every browser makes a `contextmenu` of a long press.
    this.table.addEventListener("pointerup", (event) => {
      if (event.pointerType === "touch" && down && event.timeStamp - down.timeStamp > LONG_PRESS_MILLISECONDS)
        take(event, true);
    });
    this.table.addEventListener("click", (event) => {
      // A click that no pointer made has no count.
      if (event.detail === 0) [down, isTaken] = [null, false];
      take(event, false);
      [down, isTaken] = [null, false];
    });
  }

  private cellUnder({ clientX, clientY, target }: PointerEvent): [number, Point] | null {
    const [first, last] = [this.cells[0], this.cells.at(-1)].map((cell) => cell?.getBoundingClientRect());
    // The names at the rim of a zoomed grid cover some cells.
    if (!first || !last || (target as HTMLElement).matches(".zoomed .rim")) return null;
    const x = (this.width * (clientX - first.left)) / (last.right - first.left);
    const y = (this.height * (clientY - first.top)) / (last.bottom - first.top);
    const isInside = x >= 0 && x < this.width && y >= 0 && y < this.height;
    return isInside ? [Math.floor(y) * this.width + Math.floor(x), [x % 1, y % 1]] : null;
  }

  /** A screen reader clicks a cell with no pointer. */
  private cellOf(target: EventTarget | null): [number, Point] | null {
    const cell = (target as HTMLElement).dataset.cell;
    return cell === undefined ? null : [Number(cell), MIDDLE];
  }

  /** Moves or taps, and says whether the key was one for that. */
  takeKey(key: string): boolean {
    const move = MOVES[key];
    const within = (index: number, count: number): number => Math.max(0, Math.min(index, count - 1));
    if (move) {
      const row = within(Math.floor(this.focused / this.width) + move[0], this.height);
      this.focus(row * this.width + within((this.focused % this.width) + move[1], this.width));
    } else if (key === " " || key === "enter") {
      this.focus(this.focused);
      this.press(this.focused, false, MIDDLE);
    } else return false;
    this.table.classList.add("keyed");
    this.reveal(this.focused);
    return true;
  }

  private focus(cell: number): void {
    this.moveCursor(cell);
    if (document.activeElement !== this.table) this.table.focus({ preventScroll: true });
  }

  private moveCursor(cell: number): void {
    this.cells[this.focused]?.removeAttribute("data-cursor");
    this.focused = cell;
    this.cells[cell]?.setAttribute("data-cursor", "");
    this.table.setAttribute("aria-activedescendant", `cell-${cell}`);
  }

  private toggleZoom(): void {
    this.zoom.ariaPressed = String(this.table.classList.toggle("zoomed"));
    this.reveal(this.focused);
  }

  /** Scrolls a large grid to a cell. */
  reveal(cell: number | undefined): void {
    const isLarge =
      this.stage.scrollWidth > this.stage.clientWidth || this.stage.scrollHeight > this.stage.clientHeight;
    if (isLarge) this.cells[cell ?? -1]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** While there is a place to look, the other cells are dimmed. */
  draw(describe: (cell: number) => Cell, marks: Marks): void {
    const marked = new Map<number, Mark[]>();
    for (const mark of Object.keys(MARK_WORDS) as Mark[])
      new Set(marks[mark]).forEach((cell) => marked.set(cell, [...(marked.get(cell) ?? []), mark]));
    this.table.classList.toggle("pointing", Boolean(marks.look?.length));
    this.cells.forEach((element, index) => {
      const [{ classes, label, text }, own] = [describe(index), marked.get(index)];
      const spoken = own ? [label, ...own.map((mark) => MARK_WORDS[mark])].join(", ") : label;
      if (this.drawn[index] === spoken) return;
      this.drawn[index] = spoken;
      element.className = ["cell", classes, ...(own ?? [])].join(" ");
      element.setAttribute("aria-label", spoken);
      if (text) element.dataset.text = text;
      else delete element.dataset.text;
    });
  }

  drawSigns(edges: Edge[]): void {
    this.table.querySelectorAll(".sign").forEach((sign) => sign.remove());
    for (const { cell, isAcross, isSame, isFramed } of edges) {
      const relation = isSame === undefined ? "" : isSame ? "same" : "different";
      const kind = `sign ${isAcross ? "across" : "down"} ${relation} ${isFramed ? "framed" : ""}`;
      this.cells[cell]?.append(h("span", { class: kind, "aria-hidden": "true" }));
    }
  }

  /** A name over each column, and before each row. The cells' own labels say them to a screen reader. */
  drawRim(columns: string[], rows: string[]): void {
    const name = (text: string): HTMLElement => h("span", { class: "rim", "aria-hidden": "true" }, text);
    this.rows.forEach((row, index) => row.prepend(name(rows[index] ?? "")));
    this.table.prepend(h("div", { class: "row names", "aria-hidden": "true" }, ...["", ...columns].map(name)));
    this.table.classList.add("rimmed");
  }
}
