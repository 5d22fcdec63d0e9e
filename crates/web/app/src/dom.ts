// Building elements. Text only ever becomes text nodes, so nothing that a user brings can become markup.

export type Child = Node | string | null;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.filter((child) => child !== null));
  return element;
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function button(text: string, press: () => unknown, attributes: Record<string, string> = {}): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, text);
  element.addEventListener("click", press);
  return element;
}

export function buttons(...children: Child[]): HTMLElement {
  return h("div", { class: "buttons" }, ...children);
}

export function labelled(text: string, control: HTMLElement): HTMLElement {
  return h("label", {}, text, control);
}

/** A list to choose from, whose value is always one of its keys. */
export function choice<Key extends string>(
  name: string,
  options: Record<Key, string>,
  chosen: Key,
): HTMLSelectElement & { value: Key } {
  const element = h(
    "select",
    { name },
    ...Object.entries<string>(options).map(([value, text]) => h("option", { value }, text)),
  );
  element.value = chosen;
  return element as HTMLSelectElement & { value: Key };
}

export function checkbox(name: string, isChecked: boolean): HTMLInputElement {
  return Object.assign(h("input", { type: "checkbox", name }), { checked: isChecked });
}

export function numberField(name: string, value: number, least: number, most: number): HTMLInputElement {
  return h("input", {
    type: "number",
    name,
    required: "",
    value: String(value),
    min: String(least),
    max: String(most),
  });
}

export function form(submit: () => unknown, ...children: Child[]): HTMLFormElement {
  const element = h("form", {}, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** Opens a box over the page, with a way to close it. */
export function openDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const close = buttons(button("Close", () => dialog.close()));
  const dialog = h("dialog", { "aria-label": title }, h("h2", {}, title), ...children, close);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", ({ target, offsetX, offsetY }) => {
    const isOutside = offsetX < 0 || offsetY < 0 || offsetX > dialog.offsetWidth || offsetY > dialog.offsetHeight;
    if (target === dialog && isOutside) dialog.close();
  });
  byId("view").append(dialog);
  dialog.showModal();
  return dialog;
}

/** A message that stays until it is dismissed. */
export function notify(text: string): void {
  const notice = byId("notice");
  notice.replaceChildren(
    h("span", {}, text),
    button("OK", () => notice.replaceChildren()),
  );
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A clause from the engine, as a sentence. A cell's name keeps its case. */
export function sentence(clause: string): string {
  const start = /^r\d/.test(clause) ? clause : clause.charAt(0).toUpperCase() + clause.slice(1);
  // A text of several lines ends in a grid, where a full stop would be a cell.
  return start.endsWith(".") || start.includes("\n") ? start : `${start}.`;
}
