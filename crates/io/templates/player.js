// @ts-check
"use strict";

/**
 * @typedef { {cells: string, marks: [number, string][], caption: string,
 *   step: number, nodes: number, conflicts: number, depth: number} } Shot
 * @type { {columns: number, cell: number, margin: number, lanes: Shot[][], timeline: number[][]} }
 */
const film = JSON.parse(find("#film").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (find("#slider"));
const speed = /** @type {HTMLSelectElement} */ (find("#speed"));
const lastFrame = film.timeline.length - 1;
let frame = 0;
let timer = 0;

/** @param {string} selector @param {ParentNode} within @returns {Element} */
function find(selector, within = document) {
  return /** @type {Element} */ (within.querySelector(selector));
}

/** @param {number} index @param {string} id @returns {SVGUseElement} */
function sprite(index, id) {
  const use = document.createElementNS("http://www.w3.org/2000/svg", "use");
  use.setAttribute("x", String(film.margin + (index % film.columns) * film.cell));
  use.setAttribute("y", String(film.margin + Math.floor(index / film.columns) * film.cell));
  use.setAttribute("href", `#${id}`);
  return use;
}

/** @param {Element} lane @param {Shot} shot */
function draw(lane, shot) {
  const cells = find(".cells", lane);
  [...shot.cells].forEach((look, index) => {
    const use = cells.children[index] ?? cells.appendChild(sprite(index, look));
    if (use.getAttribute("href") !== `#${look}`) use.setAttribute("href", `#${look}`);
  });
  find(".marks", lane).replaceChildren(...shot.marks.map(([index, action]) => sprite(index, action)));
  find(".caption", lane).textContent = shot.caption;
  find(".counters", lane).textContent =
    `step ${shot.step} · nodes ${shot.nodes} · conflicts ${shot.conflicts} · depth ${shot.depth}`;
}

/** @param {number} wanted */
function show(wanted) {
  frame = Math.max(0, Math.min(lastFrame, wanted));
  document.querySelectorAll(".lane").forEach((lane, index) => draw(lane, film.lanes[index][film.timeline[frame][index]]));
  slider.value = String(frame);
  find("#frame").textContent = `${frame + 1} / ${lastFrame + 1}`;
  if (frame === lastFrame) setPlaying(false);
}

/** @param {boolean} isPlaying */
function setPlaying(isPlaying) {
  clearInterval(timer);
  timer = isPlaying ? setInterval(() => show(frame + 1), 1000 / Number(speed.value)) : 0;
  find("#play").textContent = isPlaying ? "Pause" : "Play";
}

/** @param {number} wanted */
function jump(wanted) {
  setPlaying(false);
  show(wanted);
}

/** @param {number} by */
function changeSpeed(by) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
  setPlaying(timer !== 0);
}

/** @type {Record<string, () => void>} */
const buttons = {
  first: () => jump(0),
  back: () => jump(frame - 1),
  next: () => jump(frame + 1),
  last: () => jump(lastFrame),
  play: () => {
    if (frame === lastFrame) show(0);
    setPlaying(timer === 0);
  },
};

/** @type {Record<string, () => void>} */
const keys = {
  " ": buttons.play,
  ArrowLeft: buttons.back,
  ArrowRight: buttons.next,
  Home: buttons.first,
  End: buttons.last,
  "+": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

for (const [id, action] of Object.entries(buttons)) find(`#${id}`).addEventListener("click", action);
slider.max = String(lastFrame);
slider.addEventListener("input", () => jump(Number(slider.value)));
speed.addEventListener("change", () => changeSpeed(0));
document.addEventListener("keydown", (event) => {
  if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
show(0);
