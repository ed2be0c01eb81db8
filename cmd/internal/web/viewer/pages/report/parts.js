// Pieces that several views are made of.

import { html, number } from "../shared/dom.js";
import { gamesAddress } from "./links.js";

/** @import {Child} from "../shared/dom.js" */

/**
 * A card, whose title can take the focus after a jump.
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return html("section", { class: "card" }, html("h2", { tabindex: "-1" }, title), ...children);
}

/** @param {Child[]} children */
export function remark(...children) {
  return html("p", { class: "dim" }, ...children);
}

/**
 * A table whose cells take the class of their column, by which a narrow screen lays them out.
 * @param {string} style its class
 * @param {Record<string, string>} columns the heading of each, by class
 * @param {{key: string, cells: (Child | Child[])[], own?: boolean}[]} rows
 */
export function table(style, columns, rows) {
  const classes = Object.keys(columns);
  const head = html("tr", {}, ...classes.map((name) => html("th", { class: name, scope: "col" }, columns[name])));
  const body = rows.map(({ key, cells, own }) =>
    html("tr", { "data-key": key, class: own ? "own" : "" }, ...cells.map((cell, i) => html("td", { class: classes[i] }, ...[cell].flat()))),
  );
  return html("table", { class: `list ${style}` }, html("thead", {}, head), html("tbody", {}, ...body));
}

/**
 * The wins, draws and losses of a record, each of which leads to those games.
 * @param {import("./source.js").Tally} tally
 * @param {import("./source.js").Filter} filter
 * @param {Record<string, string>} [attributes]
 */
export function resultLinks(tally, filter, attributes = {}) {
  const results = /** @type {const} */ (["wins", "draws", "losses"]);
  return results.map((result) => html("a", { href: gamesAddress({ ...filter, result }), ...attributes }, number(tally[result])));
}
