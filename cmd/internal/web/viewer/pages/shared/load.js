import { byId, fill, html } from "./dom.js";

/** Returns the text that Go packed into the page, as gzip in base64. */
export function unpack() {
  const packed = atob(byId("data").textContent ?? "");
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < packed.length; i++) bytes[i] = packed.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/** A failure whose message says all that the reader needs. */
export class Unavailable extends Error {}

/**
 * Runs a page, or says why it cannot be shown.
 * @param {() => Promise<void>} start
 * @param {string} [wayOut] the address of the results, to offer if it cannot
 */
export async function runPage(start, wayOut) {
  try {
    await start();
    document.body.dataset.ready = "yes";
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const message = error instanceof Unavailable ? cause : `This page is damaged or incomplete, or the browser is too old for it: ${cause}`;
    const link = wayOut !== undefined && html("p", {}, html("a", { href: wayOut }, "Back to the results"));
    fill(document.body, [html("div", { id: "failure" }, html("p", {}, message), link)]);
  }
}
