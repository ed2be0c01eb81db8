// How the bot hears from planetwars: its parameters, and each turn's state.

/** @import { Order, State } from "./model.js" */
import module from "node:module";
import { pathToFileURL } from "node:url";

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

const input = process.stdin.setEncoding("utf8")[Symbol.asyncIterator]();

/**
 * Answers each state on stdin with orders on stdout, until the input ends.
 * For each later game the bot's own files are run again, so its globals are new.
 * @param {(state: State) => Order[]} chooseOrders
 */
export async function play(chooseOrders) {
  /** @type {State} */
  let state = { planets: [], fleets: [] };
  let unfinished = "";
  for (let chunk = await input.next(); !chunk.done; chunk = await input.next()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const f = line.trim().split(" ");
      if (f[0] === "P") {
        state.planets.push({ id: state.planets.length, x: +f[1], y: +f[2], owner: +f[3], ships: +f[4], growth: +f[5] });
      } else if (f[0] === "F") {
        state.fleets.push({ owner: +f[1], ships: +f[2], source: +f[3], destination: +f[4], trip: +f[5], remaining: +f[6] });
      } else if (f[0] === "go") {
        const orders = chooseOrders(state).map((o) => `${o.source} ${o.destination} ${o.ships}\n`);
        process.stdout.write(`${orders.join("")}go\n`);
        state = { planets: [], fleets: [] };
      } else if (f[0] === "newgame") {
        return startOver(f.slice(1));
      }
    }
  }
}

let games = 1;

/** @param {string[]} variables */
async function startOver(variables) {
  if (process.memoryUsage.rss() > 2 ** 29) process.exit();
  if (games === 1 && process.env.HOOK) module.register("data:text/javascript," + encodeURIComponent(`
    export async function resolve(specifier, context, next) {
      const found = await next(specifier, context);
      if (!specifier.startsWith(".") || found.url === ${JSON.stringify(import.meta.url)}) return found;
      return { ...found, url: found.url + new URL(context.parentURL).search };
    }`));
  for (const [name, value] of variables.map((v) => v.split("="))) process.env[name] = value;
  process.stdout.write("ready\n");
  await import(`${pathToFileURL(process.argv[1])}?game=${++games}`);
}
