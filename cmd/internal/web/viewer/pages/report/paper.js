// Paper has no Show more, and a browser that prints waits for nothing. So a list is drawn longer than the screen shows it.

import { html, number } from "../shared/dom.js";

/**
 * Keeps a list's later items for paper, and returns what ends the list there and on the screen.
 * @param {import("./panel.js").Lists} lists
 * @param {string} name
 * @param {Element[]} items those that are drawn
 * @param {{shown: number, total: number}} counts of those for the screen, and of all that there are
 */
export function fold(lists, name, items, { shown, total }) {
  for (const item of items.slice(shown)) item.classList.add("paper");
  const note = total > items.length && html("p", { class: "dim paper" }, `Only ${number(items.length)} of ${number(total)} are printed.`);
  return [lists.moreButton(name, total - shown), note];
}
