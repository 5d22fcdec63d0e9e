// A position with its history, for undo and redo. Both games and the editor use it, so it knows no rule: a position is
// anything that JSON can hold, and a step is what changed in that text.

/** At an offset, one text gave way to another. */
type Patch = [offset: number, before: string, after: string];
type Step = Patch[];
/** The steps that can be undone, and those that can be redone, each with its next one last. */
export type Steps = [Step[], Step[]];

/** How many characters two texts share at their start, and then how many more at their end. */
export function sharedEnds(one: string, other: string): [number, number] {
  const most = Math.min(one.length, other.length);
  let [start, end] = [0, 0];
  while (start < most && one[start] === other[start]) start++;
  while (start + end < most && one[one.length - 1 - end] === other[other.length - 1 - end]) end++;
  return [start, end];
}

/** Texts of one length get a patch for each run of changes, which keeps a move small on any grid. */
function stepBetween(before: string, after: string): Step {
  const [start, end] = sharedEnds(before, after);
  const middleOf = (text: string): string => text.slice(start, text.length - end);
  if (before.length !== after.length) return [[start, middleOf(before), middleOf(after)]];
  const step: Step = [];
  for (let at = start; at < before.length - end; at++) {
    const from = at;
    while (before[at] !== after[at]) at++;
    if (at > from) step.push([from, before.slice(from, at), after.slice(from, at)]);
  }
  return step;
}

function applied(text: string, step: Step, isForward: boolean): string {
  return step.reduce((text, [offset, before, after]) => {
    const [removed, added] = isForward ? [before, after] : [after, before];
    return text.slice(0, offset) + added + text.slice(offset + removed.length);
  }, text);
}

export class Timeline<Position> {
  private text: string;

  /** The keys of `position` must be in the order that they had when the `steps` were made. */
  constructor(
    position: Position,
    readonly steps: Steps = [[], []],
  ) {
    this.text = JSON.stringify(position);
  }

  get position(): Position {
    return JSON.parse(this.text) as Position;
  }

  /** Goes to `position` in one step or, with `joinsLast`, as part of the step before, if there is one. */
  record(position: Position, joinsLast = false): void {
    const [[done, undone], text] = [this.steps, JSON.stringify(position)];
    if (text === this.text) return;
    const isStep = !joinsLast || this.undo();
    if (isStep && text !== this.text) done.push(stepBetween(this.text, text));
    [this.text, undone.length] = [text, 0];
  }

  /** It says whether there was a step to undo. */
  undo(): boolean {
    return this.move(...this.steps, false);
  }

  redo(): boolean {
    return this.move(this.steps[1], this.steps[0], true);
  }

  /** The positions before this one, the latest first. */
  past(): Position[] {
    let text = this.text;
    return [...this.steps[0]].reverse().map((step) => JSON.parse((text = applied(text, step, false))) as Position);
  }

  private move(from: Step[], to: Step[], isForward: boolean): boolean {
    const step = from.pop();
    if (!step) return false;
    this.text = applied(this.text, step, isForward);
    to.push(step);
    return true;
  }
}
