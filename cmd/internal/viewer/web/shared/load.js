import { byId, fill, html } from "./dom.js";

/** Returns the text that Go packed into the page, as gzip in base64. */
export function unpack() {
  const packed = atob(byId("data").textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/**
 * Runs a page, or says why it cannot be shown.
 * @param {() => Promise<void>} start
 */
export async function runPage(start) {
  try {
    await start();
    document.body.dataset.ready = "yes";
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    fill(document.body, [html("p", { id: "failure" }, `This page is damaged or incomplete, or the browser is too old for it: ${cause}`)]);
  }
}
