// The text around the board.

import { byId, count, fill, html, lastWords, number, quotation } from "../shared/dom.js";
import { describeBadNotes } from "./notes.js";
import { offerSearch } from "./why.js";

const players = [1, 2];

/**
 * Fills in what is the same on every turn.
 * @param {import("./game.js").Game} game
 * @param {(frame: number) => void} seek
 */
export function showResult(game, seek) {
  const { bots, map, headline, faults } = game.data;
  document.title = `${bots[0]} vs ${bots[1]} on ${map}`;
  for (const player of players) fill(byId(`name${player}`), [game.nameOf(player)]);
  const explanations = faults.flatMap((fault) => {
    const button = html("button", {}, `Go to turn ${fault.turn}`);
    button.addEventListener("click", () => seek(fault.turn - 1));
    const kind = html("strong", { class: "bad" }, `${game.nameOf(fault.player)} forfeits, ${fault.kind.replace("_", " ")}: `);
    return [html("p", {}, kind, fault.detail), ...lastWords(fault), button];
  });
  fill(byId("result"), [html("p", {}, headline), ...explanations]);
}

/**
 * @param {import("./game.js").Game} game
 * @param {number} frame
 * @param {boolean} hidesLength
 */
export function showTurn(game, frame, hidesLength) {
  const totals = players.map((player) => game.totals(frame, player));
  totals.forEach(({ ships, growth }, i) => {
    fill(byId(`totals${i + 1}`), [html("strong", {}, count(ships, "ship")), html("span", { class: "dim" }, ` +${number(growth)} a turn`)]);
  });
  const share = totals[0].ships / (totals[0].ships + totals[1].ships);
  byId("balance").firstElementChild?.setAttribute("style", `width: ${Number.isNaN(share) ? 50 : 100 * share}%`);

  const { turns } = game;
  const turn = hidesLength ? `Turn ${frame + 1}` : `Turn ${frame + 1} of ${turns}`;
  fill(byId("turn"), [frame < turns ? turn : `End, after ${count(turns, "turn")}`]);
}

/**
 * @typedef {object} OrderListener
 * @property {(order: import("./game.js").Fleet | null) => void} point as the mouse or the focus comes and goes
 * @property {(order: import("./game.js").Fleet) => void} choose on a click or a tap
 */

/**
 * Shows what the bots did on seeing a frame.
 * @param {import("./game.js").Game} game
 * @param {number} frame
 * @param {OrderListener} listener
 */
export function showOrders(game, frame, listener) {
  const played = frame < game.turns;
  fill(byId("orders"), played ? players.map((player) => describeOrders(game, frame, player, listener)) : [html("p", { class: "dim" }, "The game is over.")]);
}

/**
 * @param {import("./game.js").Game} game
 * @param {number} frame
 * @param {number} player
 * @param {OrderListener} listener
 */
function describeOrders(game, frame, player, listener) {
  const seat = player - 1;
  const milliseconds = game.data.think[2 * frame + seat] / 1000;
  const output = game.output.get(frame);
  const orders = game.orders(frame, player).map((order) => html("li", {}, orderButton(order, listener)));
  const forfeited = game.data.faults.some((f) => f.turn === frame + 1);
  return html(
    "div",
    { id: `orders${player}` },
    html("h2", { class: `owner${player}` }, game.nameOf(player), milliseconds > 0 && html("span", { class: "dim" }, `${milliseconds.toFixed(milliseconds < 10 ? 2 : 0)} ms`)),
    orders.length > 0 ? html("ul", { class: "chips" }, ...orders) : html("p", { class: "dim" }, forfeited ? "This turn was not played." : "No orders."),
    offerSearch(game, frame, player),
    quotation("stderr", output?.stderr[seat], output?.stderrCut?.[seat]),
    quotation("Stray lines on stdout", output?.stdout[seat], output?.stdoutCut?.[seat]),
    describeBadNotes(game, frame, seat),
    game.data.withheld?.[seat] ? html("p", { class: "dim withheld" }, "Its output is shown only to its author and the organiser.") : false,
  );
}

/**
 * @param {import("./game.js").Fleet} order
 * @param {OrderListener} listener
 */
export function orderButton(order, { point, choose }) {
  const button = html("button", { title: "Show on the map" }, `${order.source} → ${order.destination}: `, html("strong", {}, order.ships));
  for (const arrival of ["pointerenter", "focus"]) button.addEventListener(arrival, () => point(order));
  for (const departure of ["pointerleave", "blur"]) button.addEventListener(departure, () => point(null));
  button.addEventListener("click", () => choose(order));
  return button;
}

/**
 * @param {import("./game.js").Game} game
 * @param {number} frame
 * @param {number} planet or -1 for none
 */
export function showPlanet(game, frame, planet) {
  const panel = byId("planet");
  panel.hidden = planet < 0;
  if (planet < 0) return;

  /**
   * @param {number} owner
   * @param {string} text
   */
  const tinted = (owner, text) => html("span", { class: `owner${owner}` }, text);
  /**
   * @param {string} id
   * @param {string} title
   * @param {HTMLElement[]} items
   */
  const list = (id, title, items, style = "") => items.length > 0 && html("div", {}, html("h3", {}, title), html("ul", { id, class: style }, ...items));

  const { owner, ships } = game.planet(frame, planet);
  // Nothing lands once the game is over, or after its turn limit.
  const lastLanding = frame < game.turns ? game.data.end?.limit ?? Infinity : frame;
  const incoming = game.incoming(frame, planet).map((f) => {
    const when = f.landing > lastLanding ? "too late to land" : `in ${count(f.landing - frame, "turn")}`;
    return html("li", {}, tinted(f.owner, `${count(f.ships, "ship")} of ${game.nameOf(f.owner)}`), ` from ${f.source}, ${when}`);
  });
  const forecast = game.forecast(frame, planet).filter((event) => event.frame <= lastLanding).map((event, i, events) => {
    const verb = event.owner === (events[i - 1]?.owner ?? owner) ? "still" : "falls to";
    return html("li", {}, `In ${count(event.frame - frame, "turn")}: ${verb} `, tinted(event.owner, game.nameOf(event.owner)), `, ${count(event.ships, "ship")}`);
  });
  const nearest = game.sites.map((_, other) => other).filter((other) => other !== planet);
  nearest.sort((a, b) => game.distance(planet, a) - game.distance(planet, b));
  const distances = nearest.slice(0, 8).map((other) => html("li", {}, tinted(game.planet(frame, other).owner, `#${other}`), ` ${game.distance(planet, other)}t`));

  fill(panel, [
    html("h2", {}, `Planet ${planet}`, html("span", { class: "dim" }, `growth ${game.sites[planet].growth}`)),
    html("p", { id: "garrison" }, tinted(owner, game.nameOf(owner)), `, ${count(ships, "ship")}`),
    list("forecast", "If no more orders are given", forecast),
    list("incoming", "Incoming", incoming) || html("p", { class: "dim" }, "No fleet is on its way."),
    list("distances", "Nearest, in turns", distances, "chips"),
  ]);
}
