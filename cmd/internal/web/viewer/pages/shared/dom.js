// Building pages safely: text from bots only ever becomes text nodes.

/** @typedef {Node | string | number | false} Child */

/**
 * Makes an element. A false child is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return fill(withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  element.replaceChildren();
  for (const child of children) {
    if (child !== false) element.append(child instanceof Node ? child : visible(String(child)));
  }
  return element;
}

/**
 * Shows control characters, such as a terminal's escape codes, as symbols.
 * @param {string} text
 */
function visible(text) {
  return text.replace(/[^\P{Cc}\t\r\n]|\p{Bidi_Control}/gu, (c) => (c < " " ? String.fromCharCode(0x2400 + c.charCodeAt(0)) : "\ufffd"));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const numberFormat = new Intl.NumberFormat("en");

/** @param {number} n */
export function number(n) {
  return numberFormat.format(n);
}

/**
 * "1 game" or "1,200 games".
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** @typedef {{player: number, kind: string, turn: number, detail: string, stderr?: string, stdout?: string, times?: Times}} Fault */
/** @typedef {{at: string, wall_ns: number, processor_ns?: number, waiting_ns?: number}} Times */

/**
 * A bot's output under a caption, scrolled to its end; or nothing if there is nothing to say.
 * @param {string} caption
 * @param {string | undefined} text
 * @param {string} [cut] why some of the output is missing
 * @returns {Child}
 */
export function quotation(caption, text, cut) {
  if (!text && !cut) return false;
  const heading = html("p", { class: "dim" }, caption, cut ? html("small", { class: "cut" }, ` ${cut}`) : false);
  return html("div", { class: "quotation" }, heading, text ? html("pre", {}, text) : false);
}

/** @param {Times} times of a timeout */
function timesLine({ at, wall_ns, processor_ns, waiting_ns }) {
  const ms = (ns = 0) => `${number(Math.round(ns / 1e6))} ms`;
  const spent = processor_ns === undefined ? "" : `, with ${ms(processor_ns)} on a processor and ${ms(waiting_ns)} waiting for one`;
  return html("p", { class: "dim" }, `At ${at.slice(0, 19).replace("T", " ")} UTC, after ${ms(wall_ns)}${spent}.`);
}

/** @param {Fault} fault */
export function lastWords(fault) {
  /** @param {string} text */
  const cut = (text = "") => (text.startsWith("…") ? "The start is cut: a forfeit keeps the last 2 KiB." : "");
  return [fault.times !== undefined && timesLine(fault.times), quotation("The end of its stderr", fault.stderr, cut(fault.stderr)), quotation("Its last stray lines on stdout", fault.stdout, cut(fault.stdout))];
}
