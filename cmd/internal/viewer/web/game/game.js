// Reading the data that Go hands over. Frame f is the position after f turns,
// which is the one that the bots were sent on turn f + 1.

/**
 * @typedef {object} GameData
 * @property {string} map
 * @property {string[]} bots
 * @property {string} headline
 * @property {import("../shared/dom.js").Fault[]} faults
 * @property {boolean[]} [withheld] for each bot, whether its output has been removed as private
 * @property {import("./review.js").Analysis} [analysis]
 * @property {number[][]} sites x, y and growth of each planet
 * @property {number[][]} distances from each planet to those before it
 * @property {number[][]} frames owner and ships of each planet in turn
 * @property {number[]} totals for each frame: both players' ships, then their growth
 * @property {number[]} fleets the six fields of each Fleet, by launch
 * @property {number[][][]} forecasts for each planet, whenever its forecast changes:
 *   the frame, then a frame, owner and ships for each event to come
 * @property {number[]} think microseconds of both players, for each turn
 * @property {{frame: number, stderr: string[], stdout: string[], stderrCut?: string[], stdoutCut?: string[]}[]} output
 *   what each bot wrote, and why any of it is missing
 */

/** @typedef {{owner: number, ships: number, source: number, destination: number, launch: number, landing: number}} Fleet */

export class Game {
  /** @param {GameData} data */
  constructor(data) {
    this.data = data;
    this.lastFrame = data.frames.length - 1;
    this.turns = data.think.length / 2; // with that of a forfeit
    this.sites = data.sites.map(([x, y, growth]) => ({ x, y, growth }));
    this.output = new Map(data.output.map((entry) => [entry.frame, entry]));

    /** @type {Fleet[][]} the fleets that fly between each frame and the next */
    this.flying = data.frames.map(() => []);
    for (let i = 0; i < data.fleets.length; i += 6) {
      const [owner, ships, source, destination, launch, landing] = data.fleets.slice(i, i + 6);
      const fleet = { owner, ships, source, destination, launch, landing };
      for (let frame = Math.max(0, launch); frame < landing && frame <= this.lastFrame; frame++) this.flying[frame].push(fleet);
    }
  }

  /**
   * @param {number} frame
   * @param {number} planet
   */
  planet(frame, planet) {
    const row = this.data.frames[frame];
    return { owner: row[2 * planet], ships: row[2 * planet + 1] };
  }

  /**
   * @param {number} frame
   * @param {number} player
   */
  totals(frame, player) {
    return { ships: this.data.totals[4 * frame + player - 1], growth: this.data.totals[4 * frame + player + 1] };
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  distance(a, b) {
    return this.data.distances[Math.max(a, b)][Math.min(a, b)] ?? 0;
  }

  /**
   * The fleets that a player launches on seeing a frame.
   * @param {number} frame
   * @param {number} player
   */
  orders(frame, player) {
    return this.flying[frame].filter((f) => f.launch === frame && f.owner === player);
  }

  /**
   * The fleets on their way to a planet, soonest first.
   * @param {number} frame
   * @param {number} planet
   */
  incoming(frame, planet) {
    return this.flying[frame].filter((f) => f.launch < frame && f.destination === planet).sort((a, b) => a.landing - b.landing);
  }

  /**
   * A planet's coming changes of owner, and its last landing.
   * @param {number} frame
   * @param {number} planet
   */
  forecast(frame, planet) {
    const stored = this.data.forecasts[planet].findLast(([from]) => from <= frame) ?? [];
    const events = [];
    for (let i = 1; i < stored.length; i += 3) {
      if (stored[i] > frame) events.push({ frame: stored[i], owner: stored[i + 1], ships: stored[i + 2] });
    }
    return events;
  }

  /** @param {number} owner */
  nameOf(owner) {
    return this.data.bots[owner - 1] ?? "neutral";
  }
}
