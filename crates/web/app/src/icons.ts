// Small line drawings, on a square of 24.

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  hint: "M10 21h4M9 17v-2a6.5 6.5 0 116 0v2z",
  more: "M5 11v2M12 11v2M19 11v2",
  zoom: "M16 16l5 5M4 11a7 7 0 1014 0 7 7 0 00-14 0M8 11h6M11 8v6",
  plus: "M12 5v14M5 12h14",
  book: "M12 7c-2-2-5-2-9-2v13c4 0 7 0 9 2 2-2 5-2 9-2V5c-4 0-7 0-9 2v13",
  scan: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M9 9h6v6H9z",
  pieces: "M4 6a2 2 0 104 0 2 2 0 00-4 0M16 9a2 2 0 104 0 2 2 0 00-4 0M8 18a2 2 0 104 0 2 2 0 00-4 0",
  calendar: "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4",
  check: "M5 13l5 5 9-11",
  bin: "M4 7h16M10 4h4M6 7l1 13h10l1-13",
};

export type Icon = keyof typeof PATHS;

/** A picture that says nothing to a screen reader, of paths by their classes. */
export function drawing(name: string, box: string, paths: Record<string, string>): SVGElement {
  const make = (tag: string, attributes: Record<string, string>): SVGElement => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  };
  const picture = make("svg", { class: name, viewBox: box, "aria-hidden": "true" });
  picture.append(...Object.entries(paths).map(([kind, d]) => make("path", { class: kind, d })));
  return picture;
}

export function icon(name: Icon): SVGElement {
  return drawing("icon", "0 0 24 24", { line: PATHS[name] });
}
