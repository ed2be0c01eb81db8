// Prints what the model says of each state. See starters_model_test.go.

/** @import { State } from "./model.js" */
import { NEUTRAL, future, shipsNeeded, step } from "./model.js";
import * as notes from "./notes.js";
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

const text = process.env.TEXT ?? "";

/** See starters_notes_test.go. */
function annotate() {
  notes.arrow(0, 1, text);
  notes.label(0, text);
  const root = new notes.Node();
  root.kind = "max";
  for (const value of [0.1 + 0.2, -1e21, Infinity, -Infinity, NaN]) {
    notes.number(text, value);
    root.add(text, [{ source: 0, destination: 1, ships: 2 }, { source: 1, destination: 0, ships: 3 }]).value = value;
  }
  const wide = root.add("wide");
  wide.kind = "min";
  for (let i = 0; i < 5000; i++) wide.add("").cut = true;
  notes.tree(root);
  return [];
}

if (!text) console.log(`hundredths ${Math.round(100 * param("X", 7))}`);
await play(() => ({ chooseOrders: text ? annotate : describe }));
