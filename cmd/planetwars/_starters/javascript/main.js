// A Planet Wars bot. Change chooseOrders; the rest speaks the protocol.
//
// Stdout is for orders only. Print anything else with console.error: it is
// kept in the replay, turn by turn.

import { createInterface } from "node:readline";

const ME = 1;
const ENEMY = 2; // 0 is neutral
const RESERVE = 10; // ships that stay at home

/**
 * @typedef {{id: number, x: number, y: number, owner: number, ships: number, growth: number}} Planet
 * @typedef {{owner: number, ships: number, source: number, destination: number, trip: number, remaining: number}} Fleet
 * @typedef {{source: number, destination: number, ships: number}} Order
 */

/**
 * The turns that a fleet takes between two planets.
 * @param {Planet} a
 * @param {Planet} b
 */
function distance(a, b) {
  return Math.ceil(Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2));
}

/**
 * The ships that take a target, if nobody else lands first.
 * @param {Planet} source
 * @param {Planet} target
 */
function shipsNeeded(source, target) {
  const growth = target.owner === ENEMY ? target.growth : 0;
  return target.ships + growth * distance(source, target) + 1;
}

/**
 * A target's growth for its cost in ships and time.
 * @param {Planet} source
 * @param {Planet} target
 */
function appeal(source, target) {
  return target.growth / (shipsNeeded(source, target) + 5 * distance(source, target));
}

/**
 * Has each of our planets attack the best target that it can afford.
 * @param {Planet[]} planets
 * @param {Fleet[]} fleets
 * @returns {Order[]}
 */
function chooseOrders(planets, fleets) {
  const claimed = new Set(fleets.filter((f) => f.owner === ME).map((f) => f.destination));
  const orders = [];
  for (const source of planets.filter((p) => p.owner === ME)) {
    const [target] = planets
      .filter((p) => p.owner !== ME && !claimed.has(p.id) && shipsNeeded(source, p) <= source.ships - RESERVE)
      .sort((a, b) => appeal(source, b) - appeal(source, a));
    if (target) {
      claimed.add(target.id);
      orders.push({ source: source.id, destination: target.id, ships: shipsNeeded(source, target) });
    }
  }
  return orders;
}

/** @type {Planet[]} */
let planets = [];
/** @type {Fleet[]} */
let fleets = [];
for await (const line of createInterface({ input: process.stdin })) {
  const [kind, ...fields] = line.trim().split(/\s+/);
  if (kind === "P") {
    const [x, y, owner, ships, growth] = fields.map(Number);
    planets.push({ id: planets.length, x, y, owner, ships, growth });
  } else if (kind === "F") {
    const [owner, ships, source, destination, trip, remaining] = fields.map(Number);
    fleets.push({ owner, ships, source, destination, trip, remaining });
  } else if (kind === "go") {
    const lines = chooseOrders(planets, fleets).map((o) => `${o.source} ${o.destination} ${o.ships}`);
    console.log([...lines, "go"].join("\n"));
    planets = [];
    fleets = [];
  }
}
