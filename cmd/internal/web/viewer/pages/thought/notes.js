// What a bot showed besides its tree.

import { html } from "../shared/dom.js";
import { amount } from "./tree.js";

/** @typedef {{arrow?: number[], planet?: number, label?: string, numbers?: Record<string, number>}} Note */
/** @typedef {{title: string, columns: string[] | null, rows: (string | number)[][] | null}} Table */

/** A page shows so many rows of a table, and so many problems. */
const mostRows = 1000;

/**
 * @param {Note[]} notes
 * @param {number} player
 * @returns {import("../game/marks.js").Marks}
 */
export function marksOf(notes, player) {
  const colour = `text${player}`;
  return {
    arrows: notes.flatMap(({ arrow, label = "" }) => (arrow ? [{ source: arrow[0], destination: arrow[1], text: label, colour }] : [])),
    labels: notes.flatMap(({ planet, label = "" }) => (planet === undefined ? [] : [{ planet, text: label, colour }])),
  };
}

/** @param {import("./main.js").Thought} thought */
export function describeNotes({ notes = [], tables = [], note_problems: problems = [] }) {
  const numbers = notes.flatMap((note) => Object.entries(note.numbers ?? {}));
  const all = numbers.length > 0 ? [...tables, { title: "Numbers", columns: ["name", "value"], rows: numbers }] : tables;
  const complaints = html("ul", { class: "bad" }, ...problems.slice(0, mostRows).map((problem) => html("li", {}, problem)));
  return [...(problems.length > 0 ? [html("h2", {}, "Problems in its notes"), complaints] : []), ...all.flatMap(createTable)];
}

/** @param {Table} table */
function createTable({ title, columns, rows }) {
  const shown = (rows ?? []).slice(0, mostRows);
  /** @param {string | number | undefined} cell */
  const alignment = (cell) => ({ class: typeof cell === "number" ? "number" : "" });
  const headings = (columns ?? []).map((heading, i) => html("th", { scope: "col", ...alignment(shown[0]?.[i]) }, heading));
  const body = shown.map((row) => html("tr", {}, ...row.map((cell) => html("td", alignment(cell), typeof cell === "number" ? amount(cell) : cell))));
  const rest = (rows ?? []).length - shown.length;
  return [html("h2", {}, title), html("table", {}, html("tr", {}, ...headings), ...body), ...(rest > 0 ? [html("p", { class: "dim" }, `and ${rest} more, which --json has`)] : [])];
}
