// The text around the board.

import { byId, count, fill, html, number } from "../shared/dom.js";
import { changesOfOwner, landsTooLate } from "./scene.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("../shared/dom.js").Child} Child */

/**
 * Shows what changes only with the position.
 * @param {Player} player
 */
export function showPosition(player) {
  const { game, seat, position: { turns, limit, ending } } = player;
  const sides = [seat, 3 - seat].map((owner) => ({ owner, ...game.totals(game.lastFrame, owner) }));
  for (const [i, { owner, ships, growth }] of sides.entries()) {
    const side = ["our", "their"][i];
    fill(byId(`${side}-name`), [tinted(owner, game.nameOf(owner))]);
    fill(byId(`${side}-totals`), [html("strong", {}, count(ships, "ship")), html("span", { class: "dim" }, ` +${number(growth)}`)]);
  }
  const share = sides[0].ships / (sides[0].ships + sides[1].ships);
  byId("balance").style.background = `var(--fill${3 - seat})`;
  byId("balance").firstElementChild?.setAttribute("style", `background: var(--fill${seat}); width: ${Number.isNaN(share) ? 50 : 100 * share}%`);
  fill(byId("turn"), [ending ? "Game over" : `Turn ${turns + 1} of ${limit}`]);
  document.title = `You vs ${game.nameOf(3 - seat)} on ${player.view.map}`;
  showNews(player);
}

/**
 * Lists the latest captures and the opponent's latest fleets, the newest first.
 * @param {Player} player
 */
function showNews({ game, seat, position }) {
  const items = [];
  for (let frame = game.lastFrame - 1; frame >= 0; frame--) {
    for (const planet of game.sites.keys()) {
      const { owner } = game.planet(frame + 1, planet);
      if (owner !== game.planet(frame, planet).owner) items.push(html("li", {}, tinted(owner, game.nameOf(owner)), ` took planet ${planet}.`));
    }
    for (const { owner, ships, source, destination } of game.orders(frame, 3 - seat)) {
      items.push(html("li", {}, tinted(owner, game.nameOf(owner)), ` sent ${number(ships)} from ${source} to ${destination}.`));
    }
  }
  const title = game.lastFrame === 1 ? `Turn ${position.turns}` : `Turns ${position.turns - game.lastFrame + 1} to ${position.turns}`;
  byId("news").hidden = items.length === 0 || position.ending !== null;
  fill(byId("news"), [html("h2", {}, title), html("ul", {}, ...items)]);
}

/**
 * Says what the next click or key would do.
 * @param {Player} player
 * @param {number} pointed a planet, or -1
 * @returns {Child[]}
 */
export function statusOf(player, pointed) {
  const { source, outlook, game, position, hint } = player;
  if (position.ending) return [html("strong", {}, verdictOf(player))];
  if (source < 0 && hint) return [html("span", { class: "good" }, hint.length > 0 ? "The champion's orders are the dashed arrows." : "The champion would wait.")];
  if (source < 0) return [html("span", { class: "dim" }, "Drag from a planet of yours to any other, or pick one and then the other.")];
  const route = outlook.routes[pointed];
  const { left } = outlook.planets[source];
  if (left === 0) return [`Planet ${source} has no ships left to send.`];
  if (!route || pointed === source) return [`From planet ${source}, with ${count(left, "ship")}. `, html("span", { class: "dim" }, "Each target shows the ships needed, and the trip.")];
  const order = { source, destination: pointed, ships: route.ships, needed: route.needed };
  return [html("strong", {}, `Send ${number(route.ships)} from ${source} to ${pointed}`), `, in ${count(game.distance(source, pointed), "turn")}. `, effectOf(player, order)];
}

/** @param {Player} player */
export function verdictOf({ position: { ending }, seat }) {
  if (!ending?.winner) return "A draw";
  return ending.winner === seat ? "You win" : "You lose";
}

/**
 * @param {Player} player
 * @param {import("./api.js").Order & {needed: number}} order
 */
function effectOf(player, { source, destination, ships, needed }) {
  if (landsTooLate(player, source, destination)) return html("span", { class: "dim" }, "It lands after the last turn.");
  if (needed === 0) return html("span", { class: "dim" }, "None are needed.");
  if (ships < needed) return html("span", { class: "bad" }, `That is ${number(needed - ships)} short of the ${number(needed)} needed.`);
  return html("span", { class: "good" }, `It needs ${number(needed)}.`);
}

/** @param {import("./api.js").Order} order */
function orderInBrief({ source, destination, ships }) {
  return [`${source} → ${destination}: `, html("strong", {}, ships)];
}

/** @param {Player} player */
export function showOrders(player) {
  const { order, outlook, hint, game } = player;
  byId("orders").hidden = player.position.ending !== null;
  const chips = outlook.orders.map((o) => {
    const button = html("button", { "aria-pressed": String(o === order), title: "Change or cancel" }, ...orderInBrief(o));
    button.addEventListener("click", () => player.choose(o));
    return html("li", {}, button);
  });
  fill(byId("draft"), chips.length > 0 ? chips : [html("li", { class: "dim" }, "None yet.")]);
  const advice = hint?.map((o) => html("li", {}, ...orderInBrief(o)));
  fill(byId("advice"), advice ? [html("p", {}, advice.length > 0 ? "The champion would send:" : "The champion would wait."), html("ul", { class: "chips" }, ...advice)] : []);

  byId("editor").hidden = !order;
  if (!order) return;
  const trip = count(game.distance(order.source, order.destination), "turn");
  fill(byId("route"), [html("strong", {}, `From ${order.source} to ${order.destination}`), `, in ${trip}. `, effectOf(player, order)]);
  byId("needed").toggleAttribute("disabled", order.needed === 0 || order.needed > player.most(order));
  if (player.queue.busy) return; // or a slider would jump back under the finger
  for (const id of ["slider", "ships"]) {
    const input = /** @type {HTMLInputElement} */ (byId(id));
    input.max = String(player.most(order));
    input.valueAsNumber = order.ships;
  }
}

/**
 * @param {Player} player
 * @param {number} planet or -1 for none
 */
export function showPlanet(player, planet) {
  byId("planet").hidden = planet < 0 || player.position.ending !== null;
  if (planet < 0) return;
  const { game, seat } = player;
  const prospect = player.outlook.planets[planet];
  const { owner, left, spare, landings } = prospect;
  /** @param {number} side */
  const whose = (side) => tinted(side, side === seat ? "yours" : `${game.nameOf(side)}${side ? "'s" : ""}`);
  const changes = changesOfOwner(prospect);
  const future = landings
    .filter((after) => changes.includes(after) || after === landings.at(-1))
    .map((after) => html("li", {}, `In ${count(after.turns, "turn")}: ${changes.includes(after) ? "" : "still "}`, whose(after.owner), `, with ${count(after.ships, "ship")}`));
  fill(byId("future"), [
    html("h2", {}, `Planet ${planet}`, html("span", { class: "dim" }, `growth ${game.sites[planet].growth}`)),
    html("ul", {}, html("li", {}, "Now: ", whose(owner), `, with ${count(left, "ship")}`, owner === seat && spare < left && `, of which it can spare ${spare}`), ...future),
    future.length === 0 && html("p", { class: "dim" }, "No fleet is due to land here."),
  ]);
}

/**
 * @param {number} owner
 * @param {string} text
 */
function tinted(owner, text) {
  return html("span", { class: `owner${owner}` }, text);
}
