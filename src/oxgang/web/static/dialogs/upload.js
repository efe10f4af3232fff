/** What the dialogs that take a file share: choosing it, sending it, and a map to show it on. */
import { h } from "../dom.js";
import { MapView } from "../map/view.js";
import { theme } from "../shared/theme.js";

const MOST_BYTES = 50_000_000;

/** @param {File} file @returns {Promise<string>} */
export function base64(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES) throw new Error(`${file.name} is over the limit of 50 MB. Save a smaller part of it.`);
    const reader = new FileReader();
    reader.onload = () => resolve(/;base64,(.*)/.exec(String(reader.result))?.[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Choose a file, not a folder.`));
    reader.readAsDataURL(file);
  });
}

/**
 * A button that chooses a file. One dropped on `target` is taken too.
 * @param {HTMLElement} target @param {string} label @param {string} accept @param {(file: File) => unknown} take
 */
export function chooser(target, label, accept, take) {
  const input = h("input", { type: "file", accept, class: "unseen" });
  input.addEventListener("change", () => {
    if (input.files?.[0]) take(input.files[0]);
    input.value = "";
  });
  target.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files[0]) take(event.dataTransfer.files[0]);
  });
  return h("label", { class: "button chooser" }, label, input);
}

/**
 * A map that fills its canvas, whatever size that comes to, and ends with its dialog.
 * @param {HTMLDialogElement} dialog @param {HTMLCanvasElement} canvas @param {import("../map/types.js").Art} art
 */
export function previewMap(dialog, canvas, art) {
  const map = new MapView(canvas, art);
  map.setTheme(theme());
  new ResizeObserver(() => map.fit()).observe(canvas);
  dialog.addEventListener("close", () => map.close());
  return map;
}
