// How the bot hears from planetwars: its parameters, and each turn's state.

/** @import { Order, State } from "./model.js" */
import { createInterface } from "node:readline";

/**
 * The number in PLANETWARS_PARAM_<name>, or fallback if that is not set.
 * @param {string} name
 * @param {number} fallback
 */
export function param(name, fallback) {
  const variable = `PLANETWARS_PARAM_${name}`;
  const text = process.env[variable];
  if (text === undefined) return fallback;
  if (!/^-?(\d+\.?\d*|\.\d+)$/.test(text)) {
    console.error(`${variable} is "${text}", not a number such as 12, -3 or 1.25`);
    process.exit(1);
  }
  return Number(text);
}

/**
 * Answers each state on stdin with orders on stdout, until the game ends.
 * @param {(state: State) => Order[]} chooseOrders
 */
export async function play(chooseOrders) {
  /** @type {State} */
  let state = { planets: [], fleets: [] };
  for await (const line of createInterface({ input: process.stdin })) {
    const [kind, ...fields] = line.trim().split(/\s+/);
    if (kind === "P") {
      const [x, y, owner, ships, growth] = fields.map(Number);
      state.planets.push({ id: state.planets.length, x, y, owner, ships, growth });
    } else if (kind === "F") {
      const [owner, ships, source, destination, trip, remaining] = fields.map(Number);
      state.fleets.push({ owner, ships, source, destination, trip, remaining });
    } else if (kind === "go") {
      const lines = chooseOrders(state).map((o) => `${o.source} ${o.destination} ${o.ships}`);
      console.log([...lines, "go"].join("\n"));
      state = { planets: [], fleets: [] };
    }
  }
}
