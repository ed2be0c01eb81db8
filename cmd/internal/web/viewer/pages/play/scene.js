// What the board shows of the orders, the hint and the future.

/** @typedef {import("./player.js").Player} Player */

/**
 * Returns the scene of the present turn.
 * @param {Player} player
 * @returns {import("../game/board.js").Scene}
 */
export function sceneOf(player) {
  const { game, outlook, source, order, hint } = player;
  const still = sceneAt(game.lastFrame);
  if (player.position.ending) return still;

  const arrows = [
    ...outlook.orders.map((o) => ({ ...o, text: String(o.ships), colour: o === order ? "ink" : `text${player.seat}` })),
    ...(hint ?? []).map((o) => ({ ...o, text: String(o.ships), colour: "good", dashed: true })),
  ];
  const labels = outlook.planets.flatMap((prospect, planet) => {
    const last = changesOfOwner(prospect).at(-1);
    return last ? [{ planet, text: `${last.ships} in ${last.turns}t`, colour: `text${last.owner}` }] : [];
  });
  const routes = (source < 0 ? [] : outlook.routes).map(({ needed }, planet) => {
    const trip = `${game.distance(source, planet)}t`;
    if (needed === 0 || landsTooLate(player, source, planet)) return { text: trip, colour: "dim" };
    return { text: `${needed} · ${trip}`, colour: needed <= outlook.planets[source].left ? "good" : "bad" };
  });
  return { ...still, selected: source, routes, garrisons: outlook.planets.map((p) => p.left), marks: { arrows, labels } };
}

/**
 * Returns a scene of just the planets and fleets.
 * @param {number} time in frames
 * @returns {import("../game/board.js").Scene}
 */
export function sceneAt(time) {
  return { time, selected: -1, order: null, numbers: true, vivid: true, marks: { arrows: [], labels: [] } };
}

/**
 * The coming landings that take a planet from its owner.
 * @param {import("./api.js").Prospect} prospect
 */
export function changesOfOwner({ owner, landings }) {
  return landings.filter((after, i) => after.owner !== (landings[i - 1]?.owner ?? owner));
}

/**
 * @param {Player} player
 * @param {number} source
 * @param {number} destination
 */
export function landsTooLate({ game, position }, source, destination) {
  return position.turns + game.distance(source, destination) > position.limit;
}

/**
 * Draws arcs round the planet that is pointed at, and a line from the source to it or to a finger.
 * @param {import("../game/board.js").Board} board
 * @param {{source: number, pointed: number, finger: import("../game/camera.js").Point | null}} aim
 */
export function drawAim(board, { source, pointed, finger }) {
  const c = board.context;
  c.strokeStyle = c.fillStyle = board.colours.ink;
  if (pointed >= 0 && pointed !== source) {
    const { x, y, radius } = board.spots[pointed];
    c.lineWidth = 2;
    for (const quarter of [0, 1, 2, 3]) {
      c.beginPath();
      c.arc(x, y, radius + 6, ((quarter + 0.25) * Math.PI) / 2, ((quarter + 0.75) * Math.PI) / 2);
      c.stroke();
    }
  }
  const to = pointed >= 0 ? board.spots[pointed] : finger && { ...finger, radius: 0 };
  if (source < 0 || !to) return;
  const from = board.spots[source];
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  if (length <= from.radius + to.radius) return;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const tip = { x: to.x - dx * (to.radius + 9), y: to.y - dy * (to.radius + 9), dx, dy };
  c.setLineDash([2, 4]);
  board.drawLine({ x: from.x + dx * from.radius, y: from.y + dy * from.radius }, tip, 2);
  c.setLineDash([]);
  board.drawArrowhead(tip, 8);
}
