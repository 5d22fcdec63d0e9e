// The picture that was brought, whole or in part.

import type { Place, PuzzleView, Sighting } from "./binding/triline.js";
import { h } from "./dom.js";
import { keptFile } from "./draft.js";

/** Left, top, width and height. */
type Area = Sighting["frame"];

/** A grid is shown with this share of it more on each side. */
const MARGIN = 0.04;
/** A place in doubt is shown in a square of this many cells. */
const CELLS_AROUND = 1.8;

export function aroundGrid([left, top, width, height]: Area): Area {
  return [left - MARGIN * width, top - MARGIN * height, width * (1 + 2 * MARGIN), height * (1 + 2 * MARGIN)];
}

export function aroundPlace([left, top, width, height]: Area, view: PuzzleView, [a, b]: Place): Area {
  const [across, down] = [width / view.width, height / view.height];
  const x = ((a % view.width) + (b % view.width) + 1 - CELLS_AROUND) / 2;
  const y = (Math.floor(a / view.width) + Math.floor(b / view.width) + 1 - CELLS_AROUND) / 2;
  return [left + x * across, top + y * down, CELLS_AROUND * across, CELLS_AROUND * down];
}

/** Puts `area` of the picture, or all of it, into `holder`. That is left empty if the browser cannot show it. */
export async function showPicture(holder: HTMLElement, name: string, area?: Area): Promise<void> {
  const file = await keptFile();
  const bitmap = file && (await createImageBitmap(file).catch(() => null));
  if (!bitmap) return holder.replaceChildren();
  const [left, top, width, height] = area ?? [0, 0, bitmap.width, bitmap.height];
  const canvas = Object.assign(h("canvas", { role: "img", "aria-label": name }), { width, height });
  canvas.getContext("2d")?.drawImage(bitmap, -left, -top);
  holder.replaceChildren(canvas);
}
