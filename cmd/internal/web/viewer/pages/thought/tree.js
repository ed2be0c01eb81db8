// A search's tree, and what of it is open.

/**
 * @typedef {object} Node as `planetwars ask --explain --json` prints it, with its place in the tree
 * @property {string} label
 * @property {number[][]} orders
 * @property {number | null} value
 * @property {"max" | "min" | "mean" | "leaf"} kind
 * @property {boolean} cut
 * @property {string} [why]
 * @property {boolean} [best]
 * @property {"at most" | "at least"} [bound]
 * @property {number} [alpha]
 * @property {number} [beta]
 * @property {boolean} [step]
 * @property {number[][][]} [playout]
 * @property {number} [lookahead]
 * @property {string} [picture]
 * @property {Node[]} children
 * @property {Node | null} parent
 * @property {number} index among its siblings
 * @property {number} depth
 * @property {number} entered the step of the search that comes to it
 * @property {number} left the step that gives its value, which is the same if it has no children
 */

/** So many children of a node are shown at once. */
const pageSize = 100;

export class Tree {
  /** @param {Node} root */
  constructor(root) {
    this.root = root;
    /** @type {Node[]} the node of each step of the search */
    this.steps = [];
    this.size = 0;
    this.#number(root, null, 0);
    /** @type {Map<Node, number>} the first child that is shown of each open node */
    this.open = new Map();
    this.chosen = root;
    /** The step that is shown, or Infinity for the finished search. */
    this.step = Infinity;
    this.#openBestLine();
  }

  /**
   * @param {Node} node
   * @param {Node | null} parent
   * @param {number} index
   */
  #number(node, parent, index) {
    this.size++;
    Object.assign(node, { parent, index, depth: parent ? parent.depth + 1 : 0 });
    node.entered = node.left = this.steps.push(node) - 1;
    node.children.forEach((child, i) => this.#number(child, node, i));
    if (node.children.length > 0) node.left = this.steps.push(node) - 1;
  }

  #openBestLine() {
    this.open.clear();
    let end = this.root;
    for (let next = bestChild(end); next; next = bestChild(end)) end = next;
    this.#reveal(end.children[0] ?? end);
  }

  /** @param {Node} node */
  #reveal(node) {
    for (let child = node; child.parent; child = child.parent) this.open.set(child.parent, child.index - (child.index % pageSize));
  }

  get stepping() {
    return this.step !== Infinity;
  }

  /**
   * Chooses a node. While the search is being stepped through, that goes to its step.
   * @param {Node | null | undefined} node
   */
  choose(node) {
    if (!node) return;
    this.chosen = node;
    if (this.stepping) this.step = node.entered;
    this.#reveal(node);
  }

  /**
   * Shows the search as it stood some steps on, or back. Only the path to that step stays open.
   * @param {number} steps
   */
  advance(steps) {
    const from = this.stepping ? this.step + steps : this.chosen.entered;
    if (from >= this.steps.length) return this.finish();
    this.step = Math.max(0, from);
    this.chosen = this.steps[this.step];
    this.open.clear();
    this.#reveal(this.chosen);
    if (this.chosen.children.length > 0) this.open.set(this.chosen, 0);
  }

  finish() {
    if (!this.stepping) return;
    this.step = Infinity;
    this.#openBestLine();
    this.#reveal(this.chosen);
  }

  /** @param {Node} node */
  toggle(node) {
    if (!this.open.delete(node) && node.children.length > 0) this.open.set(node, 0);
  }

  /**
   * The children that are shown of a node.
   * @param {Node} node
   */
  shown(node) {
    const first = this.open.get(node);
    return first === undefined ? [] : node.children.slice(first, first + pageSize);
  }

  /** The node in the row below the chosen one, even on its parent's next page. */
  below() {
    if (this.open.has(this.chosen)) return this.chosen.children[0];
    for (let node = this.chosen; node.parent; node = node.parent) {
      if (node.index + 1 < node.parent.children.length) return node.parent.children[node.index + 1];
    }
    return null;
  }

  above() {
    const { parent, index } = this.chosen;
    return parent && index > 0 ? this.lastWithin(parent.children[index - 1]) : parent;
  }

  /**
   * The lowest row of a node and what is open below it.
   * @param {Node} node
   * @returns {Node}
   */
  lastWithin(node) {
    return this.open.has(node) ? this.lastWithin(node.children[node.children.length - 1]) : node;
  }

  /**
   * The classes that draw a node as it is at the present step.
   * @param {Node} node
   */
  classesOf(node) {
    if (node.entered > this.step) return "unseen";
    return node.cut ? "cut" : node.best && !this.stepping ? "best" : "";
  }

  /**
   * A node's value, if the search has come so far.
   * @param {Node} node
   */
  valueOf(node) {
    return node.left > this.step ? "" : this.finalValueOf(node);
  }

  /** @param {Node} node */
  finalValueOf(node) {
    if (node.value === null) return "";
    return (node.bound ? { "at most": "≤", "at least": "≥" }[node.bound] : "") + amount(node.value);
  }

  /** @param {Node} node */
  symbolOf(node) {
    return node.cut && node.entered <= this.step ? "✕" : { max: "▲", min: "▼", mean: "●", leaf: "■" }[node.kind];
  }
}

/** @param {Node} node */
export function bestChild(node) {
  return node.children.find((child) => child.best);
}

/**
 * The class that colours a node as the player who moves next.
 * @param {Node} node
 * @param {number} player the bot's seat
 */
export function colourOf({ kind, cut }, player) {
  return `owner${cut || kind === "leaf" ? 0 : kind === "max" ? player : 3 - player}`;
}

const amountFormat = new Intl.NumberFormat("en", { maximumSignificantDigits: 4, useGrouping: false });

/**
 * A value in few digits. JSON lacks infinity, so 1e308 or more stands for it.
 * @param {number} value
 */
export function amount(value) {
  if (Math.abs(value) >= 1e308) return value > 0 ? "∞" : "−∞";
  return (Number.isInteger(value) ? String(value) : amountFormat.format(value)).replace(/^-/, "−");
}
