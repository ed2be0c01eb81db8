// Text that is as large as its box allows.

import { html } from "../shared/dom.js";

/**
 * Makes an element whose text fitText shrinks, so that no name is cut short.
 * @param {"h1" | "h2" | "p"} tag
 * @param {Record<string, string>} attributes
 * @param {string} text
 */
export function fitted(tag, attributes, text) {
  return html(tag, { ...attributes, "data-fit": "" }, html("span", {}, text));
}

/** Shrinks each fitted text on the screen until it is within its box. */
export function fitText() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    const text = /** @type {HTMLElement} */ (box.firstElementChild);
    // A word is broken only once shrinking it has not been enough.
    for (let percent = 100; percent > 5; percent *= 0.92) {
      text.style.fontSize = `${percent}%`;
      text.style.overflowWrap = percent > 55 ? "normal" : "anywhere";
      if (text.offsetHeight <= box.clientHeight && text.scrollWidth <= box.clientWidth) break;
    }
  }
}

/**
 * @param {string} above
 * @param {string} title
 * @param {string} below
 * @param {string} [footnote]
 */
export function titleCard(above, title, below, footnote = "") {
  return html("section", { class: "title" }, html("p", { class: "dim" }, above), fitted("h1", {}, title), html("p", { class: "dim" }, below), html("small", { class: "dim" }, footnote));
}
