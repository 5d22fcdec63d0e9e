// A game as a link, a picture or a sheet of paper, and a result as text.

import { button, buttons, byId, h, openDialog } from "./dom.js";

/** A bitmap has this many pixels for each of the picture's units, unless it would then be too large for a phone. */
const SHARPNESS = 2;
const MOST_PIXELS_ACROSS = 4000;

async function imageOf(svg: string): Promise<HTMLImageElement> {
  const image = h("img", { alt: "", src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  return image;
}

export function download(name: string, blob: Blob): void {
  h("a", { download: name, href: URL.createObjectURL(blob) }).click();
}

function saveSvg(svg: string): void {
  download("triline.svg", new Blob([svg], { type: "image/svg+xml" }));
}

async function saveBitmap(svg: string): Promise<void> {
  const image = await imageOf(svg);
  const scale = Math.min(SHARPNESS, MOST_PIXELS_ACROSS / Math.max(image.width, image.height));
  const canvas = Object.assign(h("canvas"), { width: scale * image.width, height: scale * image.height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => blob && download("triline.png", blob));
}

async function printSheet(svg: string): Promise<void> {
  byId("sheet").replaceChildren(await imageOf(svg));
  print();
}

/** Copies a field's text or, failing that, selects it. */
async function copyFrom(field: HTMLInputElement | HTMLTextAreaElement, status: HTMLElement): Promise<void> {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = "Copied.";
  } catch {
    status.textContent = "This browser will not copy it. It is selected, so you can.";
  }
}

export function shareText(text: string): void {
  const status = h("p", { role: "status", class: "faint" });
  const field = h("textarea", { readonly: "", rows: "5", class: "prose", "aria-label": "Your result" }, text);
  // Closing the device's own dialog counts as a failure.
  const send = "share" in navigator ? button("Send", () => navigator.share({ text }).catch(() => undefined)) : null;
  openDialog(
    "Your result",
    field,
    buttons(
      button("Copy", () => copyFrom(field, status), { class: "main" }),
      send,
    ),
    status,
  );
}

/** `links` are by name. */
export function openShare(links: Record<string, string>, picture: (forPrint: boolean) => Promise<string | null>): void {
  const status = h("p", { role: "status", class: "faint" });
  const rows = Object.entries(links).map(([name, link]) => {
    const field = h("input", { readonly: "", value: link, "aria-label": name, size: "8" });
    const copy = (): Promise<void> => copyFrom(field, status);
    return h("div", {}, name, buttons(field, button("Copy", copy, { "aria-label": `Copy: ${name}` })));
  });
  const drawFor = (use: (svg: string) => unknown, forPrint: boolean) => async (): Promise<void> => {
    const svg = await picture(forPrint);
    if (svg !== null) await use(svg);
  };
  const files = buttons(
    button("Save PNG", drawFor(saveBitmap, false)),
    button("Save SVG", drawFor(saveSvg, false)),
    button("Print", drawFor(printSheet, true)),
  );
  openDialog("Share", ...rows, files, status);
}
