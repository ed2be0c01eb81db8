// The chosen node in words.

import { count, html, number } from "../shared/dom.js";
import { amount } from "./tree.js";

/** @typedef {import("./tree.js").Node} Node */

/**
 * @param {import("./tree.js").Tree} tree
 * @param {number} player
 * @param {import("./position.js").Position} [position]
 */
export function describeChosen(tree, player, position) {
  const node = tree.chosen;
  const isPending = node.left > tree.step;
  const sentences = [
    isPending ? describeEntry(node) : describeValue(node),
    !isPending && node.why,
    position?.problem ? `The board stops early, as ${position.problem}.` : position && describeLookahead(position, player),
    tree.stepping && !isPending && describeSoFar(node),
  ];
  return [
    html("h2", {}, node.label, tree.stepping && html("span", { class: "dim" }, ` · step ${number(tree.step + 1)} of ${number(tree.steps.length)}`)),
    html("p", {}, sentences.filter(Boolean).join(" ")),
    html("p", { class: "dim", id: "bounds" }, describeBounds(node, tree.stepping && !isPending)),
  ];
}

/** @param {Node} node */
function describeEntry({ kind, children }) {
  const moves = count(children.length, "move");
  return kind === "max" ? `We have ${moves} to try here.` : `The enemy has ${moves} to try here.`;
}

/** @param {Node} node */
function describeValue({ kind, value, bound, children }) {
  if (value === null) return "It was cut.";
  if (kind === "leaf") return `It is evaluated at ${amount(value)}.`;
  const searched = count(children.filter((child) => !child.cut).length, "move");
  const source = { max: `the best of our ${searched}`, min: `the worst for us of the enemy's ${searched}`, mean: `the mean of the enemy's ${searched}` }[kind];
  return `It is worth ${bound ? `${bound} ` : ""}${amount(value)}, ${source}${bound ? " before a cut" : ""}.`;
}

/**
 * @param {import("./position.js").Position} position
 * @param {number} player
 */
function describeLookahead({ game, frame }, player) {
  if (game.lastFrame === frame) return "";
  const [ours, theirs] = [player, 3 - player].map((side) => game.totals(game.lastFrame, side).ships);
  return `After ${count(game.lastFrame - frame, "more turn")} we have ${count(ours, "ship")} and the enemy ${number(theirs)}, a difference of ${amount(ours - theirs)}.`;
}

/**
 * What a node's value does to its parent's.
 * @param {Node} node
 */
function describeSoFar({ parent, index, value, cut }) {
  if (!parent || parent.kind === "mean" || value === null || cut) return "";
  const sign = parent.kind === "max" ? 1 : -1;
  const isBest = parent.children.slice(0, index).every((other) => other.cut || sign * (value - Number(other.value)) > 0);
  const chooser = parent.kind === "max" ? "our" : "the enemy's";
  return isBest ? `That is ${chooser} best so far.` : `That does not beat ${chooser} best so far.`;
}

/**
 * @param {Node} node
 * @param {boolean} after whether to give the bounds that its next sibling has from it, too
 */
function describeBounds(node, after) {
  /** @param {Node} at */
  const bounds = (at) => `α = ${at.alpha === undefined ? "−∞" : amount(at.alpha)}, β = ${at.beta === undefined ? "∞" : amount(at.beta)}`;
  if (node.parent?.kind === "mean" || node.kind === "mean") return "";
  const next = after ? node.parent?.children[node.index + 1] : undefined;
  const change = next && bounds(next) !== bounds(node) ? ` It leaves ${bounds(next)}.` : "";
  return `On the way in, ${bounds(node)}: what we can get elsewhere, and what the enemy can hold us to.${change}`;
}
