// What a turn does to the planets. A page plays a game's orders itself, because the positions
// would take five times their space. A test holds this to the engine.

/** @typedef {{owner: number, ships: number}} Planet */

/**
 * @param {Planet} planet
 * @param {number} growth of all the turns that pass
 * @returns {Planet}
 */
export function grown({ owner, ships }, growth) {
  return { owner, ships: owner === 0 ? ships : ships + growth };
}

/**
 * The largest force takes a planet, less the second largest. If those two are equal, its owner keeps it.
 * @param {Planet} planet
 * @param {{owner: number, ships: number}[]} fleets those that land on it in one turn
 * @returns {Planet}
 */
export function afterBattle(planet, fleets) {
  const forces = [0, 1, 2].map((owner) => ({ owner, ships: 0 }));
  for (const { owner, ships } of [planet, ...fleets]) forces[owner].ships += ships;
  const [largest, second] = forces.sort((a, b) => b.ships - a.ships);
  const left = largest.ships - second.ships;
  return { owner: left > 0 ? largest.owner : planet.owner, ships: left };
}
