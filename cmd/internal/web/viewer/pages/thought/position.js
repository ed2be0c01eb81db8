// The position at a node, which the page plays out from the orders on the way to it.

import { Game } from "../game/game.js";

/**
 * @typedef {object} Position
 * @property {Game} game from the root to the end of the node's lookahead
 * @property {number} frame the node's own
 * @property {number} ordersFrame the one in which its orders are given
 * @property {string} problem why the game stops early, or ""
 */

/**
 * @param {import("../game/game.js").GameData} board the root's position
 * @param {import("./tree.js").Node} node
 * @returns {Position}
 */
export function positionAt(board, node) {
  const path = [node];
  while (path[0].parent) path.unshift(path[0].parent);
  /** @type {number[][][]} both players' orders in each turn, of which the last is not yet played */
  const turns = [[]];
  for (const { orders, step } of path) {
    turns[turns.length - 1].push(...orders);
    if (step) turns.push([]);
  }
  const frame = turns.length - 1;
  for (const orders of node.playout ?? []) {
    turns[turns.length - 1].push(...orders);
    turns.push([]);
  }
  const { game, problem } = play(board, turns, turns.length - 1 + (node.lookahead ?? 0));
  return { game, problem, frame: Math.min(frame, game.lastFrame), ordersFrame: Math.min(node.step ? frame - 1 : frame, game.lastFrame) };
}

/**
 * Plays a turn at a time, as an order belongs to whoever then owns its source.
 * @param {import("../game/game.js").GameData} board
 * @param {number[][][]} turns
 * @param {number} lastFrame
 */
function play(board, turns, lastFrame) {
  /** @type {import("../game/game.js").Orders} */
  const columns = { counts: [], sources: [], destinations: [], ships: [] };
  let game = new Game(board);
  for (const [frame, orders] of turns.entries()) {
    const problem = whatIsIllegal(game, frame, orders);
    if (problem) return { game, problem };
    for (const player of [1, 2]) {
      const own = orders.filter(([source, destination, ships]) => game.planet(frame, source).owner === player && ships > 0 && source !== destination);
      columns.counts.push(own.length);
      for (const [source, destination, ships] of own) {
        columns.sources.push(source);
        columns.destinations.push(destination);
        columns.ships.push(ships);
      }
    }
    const end = frame === turns.length - 1 ? lastFrame : frame + 1;
    game = new Game({ ...board, frames: game.frames, orders: columns, end: { frame: end, ships: [] } });
  }
  return { game, problem: "" };
}

/**
 * @param {Game} game
 * @param {number} frame
 * @param {number[][]} orders
 */
function whatIsIllegal(game, frame, orders) {
  /** @type {Map<number, number>} by source */
  const sent = new Map();
  for (const [source, , ships] of orders) sent.set(source, (sent.get(source) ?? 0) + ships);
  for (const [source, ships] of sent) {
    const planet = game.planet(frame, source);
    if (planet.owner === 0) return `planet ${source} gives an order, but is neutral`;
    if (ships > planet.ships) return `planet ${source} sends ${ships} ships, but has ${planet.ships}`;
  }
  return "";
}
