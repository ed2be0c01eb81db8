// Shows what the bot thinks, in the viewer and in `planetwars ask --explain`.

/** @import { Order } from "./model.js" */

let lines = "";
let thisTurn = 0;

/**
 * Draws an arrow between two planets.
 * @param {number} source
 * @param {number} destination
 */
export function arrow(source, destination, text = "") {
  add({ arrow: [source, destination], label: String(text) });
}

/**
 * Writes beside a planet.
 * @param {number} planet
 * @param {string} text
 */
export function label(planet, text) {
  add({ planet, label: String(text) });
}

/**
 * Adds this turn's point to a chart, unless it is infinite or NaN.
 * @param {string} name
 * @param {number} value
 */
export function number(name, value) {
  if (Number.isFinite(value)) add({ numbers: { [name]: value } });
}

/** A move in a search, with all that was searched after it. */
export class Node {
  value = 0; // the worth to the bot
  kind = "leaf"; // or the "max", "min" or "mean" of its children
  cut = false; // the search left this move out
  /** @type {Node[]} */
  children = [];

  /** @param {Order[]} orders */
  constructor(text = "", orders = []) {
    this.label = text;
    this.orders = [...orders];
  }

  /**
   * Returns a new child.
   * @param {string} text
   * @param {Order[]} orders
   */
  add(text, orders = []) {
    const child = new Node(text, orders);
    this.children.push(child);
    return child;
  }

  toJSON() {
    const isNaN = Number.isNaN(this.value); // JSON has neither that nor infinity
    return {
      ...this,
      label: isNaN ? `${this.label} (NaN)` : String(this.label),
      value: isNaN ? 0 : Math.max(-1e308, Math.min(this.value, 1e308)),
      orders: this.orders.map((o) => [o.source, o.destination, o.ships]),
    };
  }
}

/** Whether somebody wants this turn's tree. */
export function wantsTree() {
  return process.env.PLANETWARS_EXPLAIN === String(thisTurn);
}

/**
 * Shows a search, if somebody wants it.
 * @param {Node} root
 */
export function tree(root) {
  if (wantsTree()) add({ tree: root });
}

/** @param {number} turn */
export function beginTurn(turn) {
  thisTurn = turn;
  lines = "";
}

/** Writes the turn's notes, all at once. */
export function write() {
  if (lines) process.stderr.write(lines);
}

/** @param {object} note */
function add(note) {
  lines += `@note ${JSON.stringify(note)}\n`;
}
