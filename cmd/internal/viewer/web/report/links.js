import { html } from "../shared/dom.js";

/** @typedef {{bot?: string, opponent?: string, map?: string, result?: string}} Filter */

/**
 * The address of a list of games. Keeping it in the fragment makes Back work.
 * @param {Filter} filter
 */
export function gamesLink(filter) {
  return `#${new URLSearchParams(Object.entries(filter).filter(([, value]) => value))}`;
}

/** @returns {Filter} */
export function currentFilter() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/**
 * @param {import("./data.js").Report} report
 * @param {import("./data.js").Played} game
 * @param {number} [turn]
 */
export function watchLink(report, game, turn) {
  if (!game.viewable) return html("span", { class: "dim" }, "no replay");
  return html("a", { class: "watch", href: `${report.pages}/game.html?game=${game.id}${turn ? `#turn=${turn}` : ""}` }, "Watch");
}
