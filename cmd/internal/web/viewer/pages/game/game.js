// Reading the data that Go hands over. Frame f is the position after f turns,
// which is the one that the bots were sent on turn f + 1.

import { afterBattle, grown } from "./rules.js";

/**
 * @typedef {object} GameData
 * @property {string} map
 * @property {string[]} bots
 * @property {string} headline
 * @property {import("../shared/dom.js").Fault[]} faults
 * @property {boolean} [hideResult] whether the page starts without it
 * @property {string[]} [explainers] for each bot, its name and flags if it is a bundled one that can show its search, or ""
 * @property {string} [search] the address at which a server gives such a search
 * @property {boolean[]} [withheld] for each bot, whether its output has been removed as private
 * @property {import("./review.js").Analysis} [analysis]
 * @property {number[][]} sites x, y and growth of each planet
 * @property {number[][]} distances from each planet to those before it
 * @property {number[][]} frames owner and ships of each planet in turn: every frame, or with an end only the first
 * @property {{frame: number, ships: number[], limit?: number}} [end] the last frame, both players' ships there, and the turn limit
 * @property {number[]} fleets the six fields of each Fleet that is not among the orders, by launch
 * @property {Orders} [orders]
 * @property {number[]} think microseconds of both players, for each turn
 * @property {{frame: number, stderr: string[], stdout: string[], stderrCut?: string[], stdoutCut?: string[]}[]} output
 *   what each bot wrote, and why any of it is missing
 * @property {import("./notes.js").Notebook[]} [notes] each bot's, if either has any
 */

/**
 * @typedef {object} Orders in columns, which pack better than rows
 * @property {number[]} counts how many each of both players gave, for each turn
 * @property {number[]} sources
 * @property {number[]} destinations
 * @property {number[]} ships
 */

/** @typedef {{owner: number, ships: number, source: number, destination: number, launch: number, landing: number}} Fleet */

export class Game {
  /** @param {GameData} data */
  constructor(data) {
    this.data = data;
    this.lastFrame = data.end?.frame ?? data.frames.length - 1;
    this.turns = data.think.length / 2; // with that of a forfeit
    this.sites = data.sites.map(([x, y, growth]) => ({ x, y, growth }));
    this.output = new Map(data.output.map((entry) => [entry.frame, entry]));

    /** @type {Fleet[][]} the fleets that fly between each frame and the next */
    this.flying = Array.from({ length: this.lastFrame + 1 }, () => []);
    for (const fleet of this.#fleets()) {
      for (let frame = Math.max(0, fleet.launch); frame < fleet.landing && frame <= this.lastFrame; frame++) this.flying[frame].push(fleet);
    }

    this.frames = [...data.frames];
    while (this.frames.length <= this.lastFrame) this.frames.push(this.#play(this.frames.length - 1));
    this.sums = this.frames.map((_, frame) => this.#sum(frame));
    if (data.end?.ships.some((ships, seat) => ships !== this.totals(this.lastFrame, seat + 1).ships)) {
      throw new Error("its orders do not lead to its result");
    }
  }

  /** @returns {Generator<Fleet>} by launch */
  *#fleets() {
    const { fleets, orders } = this.data;
    for (let i = 0; i < fleets.length; i += 6) {
      const [owner, ships, source, destination, launch, landing] = fleets.slice(i, i + 6);
      yield { owner, ships, source, destination, launch, landing };
    }
    if (!orders) return;
    let next = 0;
    for (const [place, given] of orders.counts.entries()) {
      const owner = (place % 2) + 1;
      const launch = Math.floor(place / 2);
      for (const end = next + given; next < end; next++) {
        const [source, destination, ships] = [orders.sources[next], orders.destinations[next], orders.ships[next]];
        yield { owner, ships, source, destination, launch, landing: launch + this.distance(source, destination) };
      }
    }
  }

  /**
   * Returns the frame that follows one.
   * @param {number} frame
   */
  #play(frame) {
    const planets = this.sites.map((site, planet) => grown(this.planet(frame, planet), site.growth));
    /** @type {Map<number, Fleet[]>} by planet */
    const landings = new Map();
    for (const fleet of this.flying[frame]) {
      if (fleet.launch === frame) planets[fleet.source].ships -= fleet.ships;
      if (fleet.landing === frame + 1) addTo(landings, fleet.destination, fleet);
    }
    for (const [planet, fleets] of landings) planets[planet] = afterBattle(planets[planet], fleets);
    return planets.flatMap(({ owner, ships }) => [owner, ships]);
  }

  /**
   * Returns the ships and growth of each owner.
   * @param {number} frame
   */
  #sum(frame) {
    const sums = [0, 1, 2].map(() => ({ ships: 0, growth: 0 }));
    for (const [planet, site] of this.sites.entries()) {
      const { owner, ships } = this.planet(frame, planet);
      sums[owner].ships += ships;
      sums[owner].growth += site.growth;
    }
    for (const fleet of this.flying[frame]) {
      if (fleet.launch < frame) sums[fleet.owner].ships += fleet.ships;
    }
    return sums;
  }

  /**
   * @param {number} frame
   * @param {number} planet
   */
  planet(frame, planet) {
    const row = this.frames[frame];
    return { owner: row[2 * planet], ships: row[2 * planet + 1] };
  }

  /**
   * @param {number} frame
   * @param {number} player
   */
  totals(frame, player) {
    return this.sums[frame][player];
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
    const incoming = this.incoming(frame, planet);
    /** @type {Map<number, Fleet[]>} by frame */
    const landings = new Map();
    for (const fleet of incoming) addTo(landings, fleet.landing, fleet);
    const events = [];
    let before = { frame, ...this.planet(frame, planet) };
    for (const [landing, fleets] of landings) {
      const growth = this.sites[planet].growth * (landing - before.frame);
      const after = { frame: landing, ...afterBattle(grown(before, growth), fleets) };
      if (after.owner !== before.owner || landing === incoming.at(-1)?.landing) events.push(after);
      before = after;
    }
    return events;
  }

  /** @param {number} owner */
  nameOf(owner) {
    return this.data.bots[owner - 1] ?? "neutral";
  }
}

/**
 * @param {Map<number, Fleet[]>} groups
 * @param {number} key
 * @param {Fleet} fleet
 */
function addTo(groups, key, fleet) {
  const group = groups.get(key) ?? [];
  group.push(fleet);
  groups.set(key, group);
}
