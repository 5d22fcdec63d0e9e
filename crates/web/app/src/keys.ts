// Keys that work anywhere in a view, wherever the focus is.

/** `take` gets a key's name in lower case, and says whether it has used it. Ctrl-Z comes as `u`, and with Shift as `r`. */
export function onKey(take: (key: string) => boolean, left: AbortSignal): void {
  const listen = (event: KeyboardEvent): void => {
    const [key, target] = [event.key.toLowerCase(), event.target as HTMLElement];
    const isTheirs = (key === " " || key === "enter") && target.matches("a, button, summary");
    if (isTheirs || event.altKey || target.closest("dialog, input, select, textarea")) return;
    const isChord = event.ctrlKey || event.metaKey;
    if (isChord ? key === "z" && take(event.shiftKey ? "r" : "u") : take(key)) event.preventDefault();
  };
  addEventListener("keydown", listen, { signal: left });
}
