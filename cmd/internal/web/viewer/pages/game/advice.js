// A mistake on the board. Its orders are dashed and the better ones solid, so that they differ without colour.

/** @typedef {import("./game.js").Fleet & {better: boolean}} Advice an order of either move */
/** @typedef {import("./space.js").Box & {text: string, order: Advice}} Badge an arrow's ships */

/**
 * @param {import("./board.js").Board} board
 * @param {Advice[]} advice
 */
export function drawArrows(board, advice) {
  const c = board.context;
  const head = 9;
  for (const order of advice) {
    const [from, to] = [alongArrow(board, order, 0), alongArrow(board, order, 1)];
    const tip = { ...to, x: to.x - to.dx * head, y: to.y - to.dy * head };
    c.fillStyle = c.strokeStyle = colourOfArrow(board, order);
    c.setLineDash(order.better ? [] : [7, 5]);
    board.drawLine(from, tip, order.better ? 3.5 : 2.5);
    board.drawArrowhead(tip, head);
  }
  c.setLineDash([]);
}

/**
 * Finds room on or beside each arrow for its ships, leaving out those that have none.
 * @param {import("./board.js").Board} board
 * @param {Advice[]} advice
 * @param {import("./space.js").Space} space
 * @returns {Badge[]}
 */
export function placeBadges(board, advice, space) {
  const height = setBadgeFont(board) + 4;
  return advice.flatMap((order) => {
    const text = `${order.better ? "✓" : "✗"} ${order.ships}`;
    const width = board.context.measureText(text).width + 8;
    const spots = [0.5, 0.35, 0.65, 0.2, 0.8].map((share) => alongArrow(board, order, share));
    const places = [0, height, -height].flatMap((aside) => spots.map(({ x, y, dx, dy }) => ({ x: x + dy * aside, y: y - dx * aside, width, height })));
    const box = space.takeFirstFree(places);
    return box ? [{ ...box, text, order }] : [];
  });
}

/**
 * @param {import("./board.js").Board} board
 * @param {Badge[]} badges
 */
export function drawBadges(board, badges) {
  const c = board.context;
  setBadgeFont(board);
  for (const { x, y, width, height, text, order } of badges) {
    c.beginPath();
    c.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    c.fillStyle = colourOfArrow(board, order);
    c.fill();
    c.fillStyle = board.colours.card;
    c.fillText(text, x, y + 0.5);
  }
}

/**
 * Returns the font's size.
 * @param {import("./board.js").Board} board
 */
function setBadgeFont(board) {
  const size = Math.max(10, 0.6 * board.camera.unit);
  board.setFont(size, 600);
  return size;
}

/**
 * @param {import("./board.js").Board} board
 * @param {Advice} order
 */
function colourOfArrow(board, order) {
  return order.better ? board.colours.good : board.colours.bad;
}

/**
 * Each move keeps to its own side of a route, as both may use it.
 * @param {import("./board.js").Board} board
 * @param {Advice} order
 * @param {number} share of the way
 */
function alongArrow(board, order, share) {
  const at = board.courseOf(order, share);
  const aside = order.better ? 4 : -4;
  return { ...at, x: at.x + at.dy * aside, y: at.y - at.dx * aside };
}
