// How the bot hears from planetwars: its parameters, and each turn's state.

/** @import { Order, State } from "./model.js" */
import { once } from "node:events";

let isPlaying = false;
/** The variables that were read before any game, as into a global. */
const readOnce = new Set();

/**
 * The number in PLANETWARS_PARAM_<name>, or fallback if that is not set.
 * @param {string} name
 * @param {number} fallback
 */
export function param(name, fallback) {
  const variable = `PLANETWARS_PARAM_${name}`;
  if (!isPlaying) readOnce.add(variable);
  const text = process.env[variable];
  if (text === undefined) return fallback;
  if (!/^-?(\d+\.?\d*|\.\d+)$/.test(text)) {
    console.error(`${variable} is "${text}", not a number such as 12, -3 or 1.25`);
    process.exit(1);
  }
  return Number(text);
}

/**
 * Answers each state on stdin with orders on stdout, until the input ends.
 * @param {() => {chooseOrders(state: State): Order[]}} newBot is called for each game.
 */
export async function play(newBot) {
  isPlaying = true;
  let bot = newBot();
  /** @type {State} */
  let state = { planets: [], fleets: [] };
  let unfinished = "";
  process.stdin.setEncoding("utf8").on("data", (chunk) => {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const f = line.trim().split(" ");
      if (f[0] === "P") {
        state.planets.push({ id: state.planets.length, x: +f[1], y: +f[2], owner: +f[3], ships: +f[4], growth: +f[5] });
      } else if (f[0] === "F") {
        state.fleets.push({ owner: +f[1], ships: +f[2], source: +f[3], destination: +f[4], trip: +f[5], remaining: +f[6] });
      } else if (f[0] === "go") {
        const orders = bot.chooseOrders(state).map((o) => `${o.source} ${o.destination} ${o.ships}\n`);
        process.stdout.write(`${orders.join("")}go\n`);
        state = { planets: [], fleets: [] };
      } else if (f[0] === "newgame") {
        acceptGame(f.slice(1));
        bot = newBot();
      }
    }
  });
  await once(process.stdin, "end");
}

/**
 * Takes on another game's variables, or exits if only a fresh process can.
 * @param {string[]} variables
 */
function acceptGame(variables) {
  for (const [name, value] of variables.map((variable) => variable.split("="))) {
    if (readOnce.has(name) && process.env[name] !== value) process.exit(0);
    process.env[name] = value;
  }
  process.stdout.write("ready\n");
}
