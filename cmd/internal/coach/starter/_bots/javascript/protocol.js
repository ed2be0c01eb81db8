// How the bot hears from planetwars: its parameters, and each turn's state.

/** @import { Order, State } from "./model.js" */
import { once } from "node:events";
import * as notes from "./notes.js";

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
  let turn = 0;
  // `planetwars debug` gives the game in a file, and leaves stdin to the debugger.
  const recording = process.env.PLANETWARS_DEBUG_INPUT;
  /** @type {NodeJS.ReadableStream} */
  const input = recording ? (await import("node:fs")).createReadStream(recording) : process.stdin;
  input.setEncoding("utf8").on("data", (chunk) => {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const f = line.trim().split(" ");
      if (f[0] === "P") {
        state.planets.push({ id: state.planets.length, x: +f[1], y: +f[2], owner: +f[3], ships: +f[4], growth: +f[5] });
      } else if (f[0] === "F") {
        state.fleets.push({ owner: +f[1], ships: +f[2], source: +f[3], destination: +f[4], trip: +f[5], remaining: +f[6] });
      } else if (f[0] === "go") {
        notes.beginTurn(++turn);
        // eslint-disable-next-line no-debugger
        if (recording && process.env.PLANETWARS_DEBUG_TURN === String(turn)) debugger;
        const orders = bot.chooseOrders(state);
        if (!recording) notes.write();
        writeOrders(orders);
        state = { planets: [], fleets: [] };
      } else if (f[0] === "newgame") {
        acceptGame(f.slice(1));
        bot = newBot();
        turn = 0;
      }
    }
  });
  await once(input, "end");
}

/**
 * Ends the turn, but not before stderr has gone: a large tree can take a while.
 * @param {Order[]} orders
 */
function writeOrders(orders) {
  const reply = `${orders.map((o) => `${o.source} ${o.destination} ${o.ships}\n`).join("")}go\n`;
  if (process.stderr.writableLength > 0) process.stderr.write("", () => process.stdout.write(reply));
  else process.stdout.write(reply);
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
