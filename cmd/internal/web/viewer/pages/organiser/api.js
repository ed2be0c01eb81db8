// Asking the server as the organiser, and saying what came of it. The shapes are those of docs/formats.md.

import { fill, html } from "../shared/dom.js";
import { saveFile } from "../shared/save.js";
import { Refusal, request } from "../shared/session.js";
import { sentenceOf } from "../report/format.js";

/** @import {Child} from "../shared/dom.js" */
/** @typedef {{version?: number, source?: string, time?: string, late?: boolean, verdict: string}} HandIn */
/**
 * @typedef {object} Person
 * @property {string} handle
 * @property {string} entrant
 * @property {string} public_name
 * @property {string} [full_name]
 * @property {string[]} [ids]
 * @property {string[]} [known_as]
 * @property {string} [group]
 * @property {boolean} [retired]
 * @property {"none" | "active" | "revoked"} token
 * @property {string} [extension]
 * @property {HandIn} [graded]
 * @property {HandIn[]} [hand_ins]
 */
/** @typedef {{editable: boolean, deadline?: string, warnings?: string[], people: Person[]}} Course */

/**
 * @param {"GET" | "POST" | "DELETE"} method
 * @param {string} topic
 * @param {Record<string, string>} [parameters]
 */
export async function ask(method, topic, parameters = {}) {
  try {
    const response = await request(`api/organiser/${topic}?${new URLSearchParams(parameters)}`, { method });
    return await response.json();
  } catch (cause) {
    if (cause instanceof Refusal) throw cause;
    throw new Error(method === "GET" ? "the server cannot be reached" : "the server gave no answer, so the change may not have been made", { cause });
  }
}

/**
 * Runs an action when a button is pressed or a form is sent, and shows what it returns or throws in the output of
 * their section. A section does one thing at a time, so that a double click does not replace a new token.
 * @param {HTMLElement} control
 * @param {() => Promise<Child[]>} action
 */
export function whenUsed(control, action) {
  const section = /** @type {HTMLElement} */ (control.closest("section"));
  const output = /** @type {HTMLElement} */ (section.querySelector("output"));
  control.addEventListener(control instanceof HTMLFormElement ? "submit" : "click", async (event) => {
    event.preventDefault();
    if (section.ariaBusy || (event instanceof MouseEvent && event.detail > 1)) return;
    section.ariaBusy = "true";
    fill(output, []);
    fill(output, await action().catch((error) => [html("p", { class: "bad" }, sentenceOf(error))]));
    section.ariaBusy = null;
  });
}

/** @param {string[]} [warnings] */
export function warningsOf(warnings = []) {
  return warnings.map((warning) => html("p", { class: "warning" }, `Warning: ${warning}`));
}

/**
 * Saves the file in an answer, and returns what there is to say of it.
 * @param {string} fileName
 * @param {{csv: string, summary?: string, warnings?: string[]}} answer
 */
export function download(fileName, { csv, summary = "", warnings }) {
  saveFile(fileName, new Blob([csv], { type: "text/csv" }));
  return [html("p", {}, `Downloaded ${fileName}. ${summary}`), ...warningsOf(warnings)];
}

/**
 * A new token, which one click selects.
 * @param {string} holder
 * @param {string} token
 */
export function tokenFor(holder, token) {
  return html("p", {}, `Copy it now, and send it to ${holder} alone: `, html("code", { class: "token" }, token));
}
