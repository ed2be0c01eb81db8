// Arrows and labels on the board, such as a mistake's orders or a bot's notes.

import { placesAround } from "./space.js";

/**
 * @typedef {object} Arrow
 * @property {number} source
 * @property {number} destination
 * @property {string} text which may be empty
 * @property {string} colour the name of one in the theme, such as "good" or "text1"
 * @property {boolean} [dashed] which also keeps it to the other side of its route
 */

/** @typedef {{planet: number, text: string, colour: string}} Label it rings its planet */
/** @typedef {{arrows: Arrow[], labels: Label[]}} Marks */
/** @typedef {import("./space.js").Box & {text: string, colour: string}} Badge the text of an arrow or a label */

/**
 * @param {import("./board.js").Board} board
 * @param {Arrow[]} arrows
 */
export function drawArrows(board, arrows) {
  const c = board.context;
  const head = 9;
  for (const arrow of arrows) {
    const [from, to] = [alongArrow(board, arrow, 0), alongArrow(board, arrow, 1)];
    const tip = { ...to, x: to.x - to.dx * head, y: to.y - to.dy * head };
    c.fillStyle = c.strokeStyle = board.colours[arrow.colour];
    c.setLineDash(arrow.dashed ? [7, 5] : []);
    board.drawLine(from, tip, arrow.dashed ? 2.5 : 3.5);
    board.drawArrowhead(tip, head);
  }
  c.setLineDash([]);
}

/**
 * Finds room for the text beside each labelled planet and on each arrow, leaving out any that has none.
 * @param {import("./board.js").Board} board
 * @param {Marks} marks
 * @param {import("./space.js").Space} space
 * @returns {Badge[]}
 */
export function placeBadges(board, { arrows, labels }, space) {
  const height = setBadgeFont(board) + 4;
  /**
   * @param {Arrow | Label} mark
   * @param {(width: number) => import("./space.js").Box[]} places
   */
  const place = ({ text, colour }, places) => {
    const box = text ? space.takeFirstFree(places(board.context.measureText(text).width + 8)) : undefined;
    return box ? [{ ...box, text, colour }] : [];
  };
  /**
   * @param {Arrow} arrow
   * @param {number} width
   */
  const placesAlong = (arrow, width) => {
    const spots = [0.5, 0.35, 0.65, 0.2, 0.8].map((share) => alongArrow(board, arrow, share));
    return [0, height, -height].flatMap((aside) => spots.map(({ x, y, dx, dy }) => ({ x: x + dy * aside, y: y - dx * aside, width, height })));
  };
  return [
    ...labels.flatMap((label) => place(label, (width) => placesAround(board.spots[label.planet], width, height + 2, -1))),
    ...arrows.flatMap((arrow) => place(arrow, (width) => placesAlong(arrow, width))),
  ];
}

/**
 * @param {import("./board.js").Board} board
 * @param {Badge[]} badges
 */
export function drawBadges(board, badges) {
  const c = board.context;
  setBadgeFont(board);
  for (const { x, y, width, height, text, colour } of badges) {
    c.beginPath();
    c.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    c.fillStyle = board.colours[colour];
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
 * @param {Arrow} arrow
 * @param {number} share of the way
 */
function alongArrow(board, arrow, share) {
  const at = board.courseOf(arrow, share);
  const aside = arrow.dashed ? -4 : 4;
  return { ...at, x: at.x + at.dy * aside, y: at.y - at.dx * aside };
}
