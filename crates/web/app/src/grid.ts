// A grid of cells for touch, mouse, keyboard and screen reader. It shows what it is told, and knows no game.

import { h } from "./dom.js";
import { roundButton } from "./widgets.js";

/** Smaller cells than this are hard to hit, so Zoom is offered. */
const COMFORTABLE_PIXELS = 32;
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
}

/** How a cell is pointed at. */
export type Mark = "look" | "fault" | "move";
export type Marks = Partial<Record<Mark, number[]>>;

/** A tap, a click, Space or Enter; or, as `isOther`, a right click. */
export type Press = (cell: number, isOther: boolean) => void;

const MARK_WORDS: Record<Mark, string> = { look: "look here", fault: "striped", move: "framed" };

export class Grid {
  readonly stage = h("div", { class: "stage" });
  readonly zoom = roundButton("zoom", "Zoom", () => this.toggleZoom());
  /** The cell that keys act on, which is the last one tapped. */
  focused = 0;
  private readonly table = h("div", { role: "grid", "aria-label": "The grid" });
  private readonly rows: HTMLElement[] = [];
  private readonly cells: HTMLElement[] = [];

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
          "data-cell": String(row * width + col),
          style: `--along: ${(row + col) / (width + height)}`,
        }),
      );
      this.cells.push(...cells);
      this.rows.push(h("div", { role: "row", class: "row" }, ...cells));
    }
    this.cells[0]?.setAttribute("tabindex", "0");
    this.table.append(...this.rows);
    this.stage.append(this.table);

    const point = (event: MouseEvent): void => {
      const cell = (event.target as HTMLElement).dataset.cell;
      if (cell === undefined) return;
      event.preventDefault();
      this.focus(Number(cell));
      press(Number(cell), event.type === "contextmenu");
    };
    this.table.addEventListener("click", point);
    this.table.addEventListener("contextmenu", point);
    Object.assign(this.zoom, { hidden: true, ariaPressed: "false" });
    new ResizeObserver(() => {
      const isSmall = (this.cells[0]?.offsetWidth ?? 0) < COMFORTABLE_PIXELS;
      this.zoom.hidden = !isSmall && !this.table.classList.contains("zoomed");
    }).observe(this.stage);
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
      this.press(this.focused, false);
    } else return false;
    return true;
  }

  focus(cell: number): void {
    this.cells[this.focused]?.removeAttribute("tabindex");
    this.focused = cell;
    this.cells[cell]?.setAttribute("tabindex", "0");
    this.cells[cell]?.focus();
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
    const marked = (Object.keys(MARK_WORDS) as Mark[]).map((mark) => [mark, new Set(marks[mark])] as const);
    this.table.classList.toggle("pointing", Boolean(marks.look?.length));
    this.cells.forEach((element, index) => {
      const { classes, label } = describe(index);
      const own = marked.filter(([, cells]) => cells.has(index)).map(([mark]) => mark);
      const spoken = [label, ...own.map((mark) => MARK_WORDS[mark])].join(", ");
      if (element.getAttribute("aria-label") === spoken) return;
      element.className = ["cell", classes, ...own].join(" ");
      element.setAttribute("aria-label", spoken);
    });
  }

  drawSigns(signs: { cell: number; isAcross: boolean; isSame: boolean }[]): void {
    this.table.querySelectorAll(".sign").forEach((sign) => sign.remove());
    for (const { cell, isAcross, isSame } of signs) {
      const kind = `sign ${isAcross ? "across" : "down"} ${isSame ? "same" : "different"}`;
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
