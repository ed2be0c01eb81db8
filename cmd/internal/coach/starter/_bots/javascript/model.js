// The rules of Planet Wars, for looking ahead.

export const NEUTRAL = 0;
export const ME = 1;
export const ENEMY = 2;

/**
 * A planet's id is its index in a state. A fleet lands in `remaining` turns.
 * @typedef {{id: number, x: number, y: number, owner: number, ships: number, growth: number}} Planet
 * @typedef {{owner: number, ships: number, source: number, destination: number, trip: number, remaining: number}} Fleet
 * @typedef {{source: number, destination: number, ships: number}} Order
 * @typedef {{planets: Planet[], fleets: Fleet[]}} State
 */

/**
 * The turns that a fleet takes between two planets.
 * @param {Planet} a
 * @param {Planet} b
 */
export function distance(a, b) {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.ceil(Math.sqrt(dx * dx + dy * dy));
}

/**
 * Changes a state by sending a fleet, so that forecasts count it.
 * @param {State} state
 * @param {Order} order
 */
export function launch(state, order) {
  const source = state.planets[order.source];
  const target = state.planets[order.destination];
  if (source.owner === NEUTRAL || !Number.isInteger(order.ships) || order.ships < 0 || order.ships > source.ships) {
    throw new RangeError(`planet ${source.id} cannot send ${order.ships} ships`);
  }
  if (order.ships === 0 || source.id === target.id) return;
  state.planets[source.id] = heldBy(source, source.owner, source.ships - order.ships);
  state.fleets.push(newFleet(source, target, order.ships));
}

/**
 * The state a turn later, given the orders of both players.
 * @param {State} state
 * @param {Order[]} orders
 * @returns {State}
 */
export function step(state, orders) {
  const sent = { planets: [...state.planets], fleets: [...state.fleets] };
  for (const order of orders) launch(sent, order);
  return {
    planets: sent.planets.map((p) => future(p, sent.fleets, 1)),
    fleets: sent.fleets.filter((f) => f.remaining > 1).map((f) => ({ ...f, remaining: f.remaining - 1 })),
  };
}

/**
 * A planet as it will be in some turns, if no more fleets are sent.
 * @param {Planet} planet
 * @param {Fleet[]} fleets
 * @param {number} turns
 */
export function future(planet, fleets, turns) {
  const last = battles(planet, fleets).findLast((b) => b.turn <= turns);
  return last ? grown(last.after, turns - last.turn) : grown(planet, turns);
}

/**
 * Each turn on which fleets land on a planet, and the planet after it.
 * @param {Planet} planet
 * @param {Fleet[]} fleets
 * @returns {{turn: number, after: Planet}[]}
 */
export function battles(planet, fleets) {
  /** @type {number[][]} */
  const landings = []; // by turn, and then by owner
  for (const f of fleets) {
    if (f.destination === planet.id) (landings[f.remaining] ??= [0, 0, 0])[f.owner] += f.ships;
  }
  const results = [];
  let reached = 0;
  for (let turn = 0; turn < landings.length; turn++) {
    if (!landings[turn]) continue;
    planet = fought(grown(planet, turn - reached), landings[turn]);
    reached = turn;
    results.push({ turn, after: planet });
  }
  return results;
}

/**
 * The fewest ships that the owner of source must send now to have target once
 * every fleet has landed: 0 if it will be theirs anyway.
 * @param {Planet} source
 * @param {Planet} target
 * @param {Fleet[]} fleets
 */
export function shipsNeeded(source, target, fleets) {
  const trip = distance(source, target);
  const inbound = fleets.filter((f) => f.destination === target.id);
  if (inbound.length === 0) return target.owner === source.owner ? 0 : grown(target, trip).ships + 1;
  let ships = 0;
  for (;;) {
    const results = battles(target, [...inbound, newFleet(source, target, ships)]);
    if (results[results.length - 1].after.owner === source.owner) return ships;
    // No battle changes sides until the extra ships match its survivors.
    let fewest = Infinity;
    for (const b of results) if (b.turn >= trip) fewest = Math.min(fewest, b.after.ships);
    ships += Math.max(1, fewest);
  }
}

/**
 * @param {Planet} source
 * @param {Planet} target
 * @param {number} ships
 * @returns {Fleet}
 */
function newFleet(source, target, ships) {
  const trip = distance(source, target);
  return { owner: source.owner, ships, source: source.id, destination: target.id, trip, remaining: trip };
}

/**
 * @param {Planet} planet
 * @param {number} turns
 * @returns {Planet}
 */
function grown(planet, turns) {
  const growth = planet.owner === NEUTRAL ? 0 : planet.growth;
  return heldBy(planet, planet.owner, planet.ships + growth * turns);
}

/**
 * A planet after ships, listed by owner, land on it. The largest force wins,
 * less the second largest. In a tie the planet does not change hands.
 * @param {Planet} planet
 * @param {number[]} landing
 * @returns {Planet}
 */
function fought(planet, landing) {
  const forces = landing.slice();
  forces[planet.owner] += planet.ships;
  const first = Math.max(forces[0], forces[1], forces[2]);
  const second = forces[0] + forces[1] + forces[2] - first - Math.min(forces[0], forces[1], forces[2]);
  return heldBy(planet, first === second ? planet.owner : forces.indexOf(first), first - second);
}

/**
 * @param {Planet} planet
 * @param {number} owner
 * @param {number} ships
 * @returns {Planet}
 */
function heldBy({ id, x, y, growth }, owner, ships) {
  return { id, x, y, owner, ships, growth };
}
