// What the bots' notes draw on the board, and what was wrong with any.

import { byId, count, html, quotation } from "../shared/dom.js";
import { shorten } from "../shared/figure.js";

/** @import {Game} from "./game.js" */
/** @import {Marks} from "./marks.js" */

/**
 * @typedef {object} Notebook one bot's notes
 * @property {[number, number, number, string][]} marks a frame, a planet, an arrow's destination or else -1, and a label
 * @property {Record<string, number[][]>} numbers for each name, frames and their values
 * @property {Record<number, string>} problems by frame
 */

const longestLabel = 24; // The board leaves out a label that has no room.

export class Notes {
  /**
   * Adds to the page a switch for the marks, and word of any problems.
   * @param {Game} game
   * @param {{seek: (frame: number) => void, render: () => void}} viewer
   */
  constructor(game, { seek, render }) {
    const books = game.data.notes ?? [];
    this.byFrame = marksByFrame(books);
    this.shown = html("input", { id: "notes", type: "checkbox", autocomplete: "off", checked: "" });
    this.shown.addEventListener("change", render);
    if (this.byFrame.size > 0) byId("view").prepend(html("label", { title: "The bots' arrows and labels (B)" }, this.shown, " Notes"));

    for (const [seat, { problems }] of books.entries()) {
      const frames = Object.keys(problems).map(Number);
      if (frames.length === 0) continue;
      const button = html("button", {}, `Go to turn ${frames[0] + 1}`);
      button.addEventListener("click", () => seek(frames[0]));
      byId("result").append(html("p", { class: "bad-notes" }, `${game.nameOf(seat + 1)} has notes that cannot be shown on ${count(frames.length, "turn")}. `, button));
    }
  }

  /**
   * @param {number} frame
   * @returns {Marks}
   */
  marks(frame) {
    return (this.shown.checked && this.byFrame.get(frame)) || { arrows: [], labels: [] };
  }
}

/** @param {Notebook[]} books */
function marksByFrame(books) {
  /** @type {Map<number, Marks>} */
  const byFrame = new Map();
  for (const [seat, book] of books.entries()) {
    for (const [frame, source, destination, label] of book.marks) {
      const marks = byFrame.get(frame) ?? { arrows: [], labels: [] };
      const look = { text: shorten(label.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " "), longestLabel), colour: `text${seat + 1}` };
      if (destination < 0 || destination === source) marks.labels.push({ planet: source, ...look });
      else marks.arrows.push({ source, destination, dashed: true, ...look });
      byFrame.set(frame, marks);
    }
  }
  return byFrame;
}

/**
 * Says why any of a bot's notes on a frame are not shown.
 * @param {Game} game
 * @param {number} frame
 * @param {number} seat
 */
export function describeBadNotes(game, frame, seat) {
  return quotation("Notes that cannot be shown", game.data.notes?.[seat].problems[frame]);
}
