// Taking a file from the user, on any view.

import { notify } from "./dom.js";
import { go } from "./navigation.js";

const MOST_FILE_BYTES = 32 << 20;

export async function bringFile(file: Blob, fileName: string): Promise<void> {
  if (file.size > MOST_FILE_BYTES) return notify(`That file is larger than ${MOST_FILE_BYTES >> 20} MB.`);
  await (await import("./draft.js")).startDraft(file, fileName);
  go("bring");
}

/** A file that is pasted or dropped on any view is brought. */
export function takePicturesAnywhere(): void {
  const take = (event: Event, file: File | undefined): void => {
    if (!file) return;
    event.preventDefault();
    void bringFile(file, file.name);
  };
  addEventListener("paste", (event) => {
    // A spreadsheet offers its cells as a picture too.
    if (!event.clipboardData?.getData("text/plain").includes("\t")) take(event, event.clipboardData?.files[0]);
  });
  addEventListener("drop", (event) => take(event, event.dataTransfer?.files[0]));
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}
