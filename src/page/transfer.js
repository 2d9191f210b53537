// Files that go to and from the person's own disk.

import { button, complain, h } from "./dom.js";

/** @param {string} name @param {BlobPart} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** A button that asks for a file. @param {string} label @param {string} accept @param {(name: string, base64: string) => void} chosen */
export function fileButton(label, accept, chosen) {
  const onchange = () => {
    const [file, reader] = [input.files?.[0], new FileReader()];
    if (!file) return;
    reader.onload = () => chosen(file.name, String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => complain(reader.error);
    reader.readAsDataURL(file);
    input.value = "";
  };
  const input = h("input", { type: "file", accept, hidden: true, onchange });
  return h(
    "span",
    "",
    button(label, () => input.click()),
    input,
  );
}

/** @param {HTMLInputElement} input */
export async function copyFrom(input) {
  input.select();
  try {
    await navigator.clipboard.writeText(input.value);
  } catch {
    // A browser may refuse its clipboard, and away from localhost a page without HTTPS has none.
    document.execCommand("copy");
  }
}
