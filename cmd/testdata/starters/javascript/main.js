// Prints what the model says of each state. See starters_model_test.go.

/** @import { State } from "./model.js" */
import { NEUTRAL, future, shipsNeeded, step } from "./model.js";
import { param, play } from "./protocol.js";

const HORIZON = 12;

/** @param {State} given */
function describe(given) {
  const state = { planets: given.planets, fleets: given.fleets.filter((f) => f.remaining < f.trip) };
  const orders = given.fleets.filter((f) => f.remaining === f.trip);
  const after = step(state, orders);
  const lines = [];
  for (const p of after.planets) lines.push(`planet ${p.id} ${p.owner} ${p.ships}`);
  for (const f of after.fleets) lines.push(`fleet ${f.owner} ${f.ships} ${f.source} ${f.destination} ${f.trip} ${f.remaining}`);
  for (const p of state.planets) {
    for (let turns = 0; turns <= HORIZON; turns++) {
      const later = future(p, state.fleets, turns);
      lines.push(`future ${p.id} ${turns} ${later.owner} ${later.ships}`);
    }
    for (const target of state.planets) {
      if (p.owner !== NEUTRAL && target.id !== p.id) lines.push(`needed ${p.id} ${target.id} ${shipsNeeded(p, target, state.fleets)}`);
    }
  }
  console.log(lines.join("\n"));
  return [];
}

console.log(`hundredths ${Math.round(100 * param("X", 7))}`);
await play(() => ({ chooseOrders: describe }));
