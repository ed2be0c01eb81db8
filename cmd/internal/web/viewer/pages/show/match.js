// One game of the show. What is on the screen, and how fast it moves, depend only on the turns so far.

import { Board } from "../game/board.js";
import { Camera } from "../game/camera.js";
import { widthSoFar } from "../game/charts.js";
import { Clock } from "../game/clock.js";
import { curveShapes, percentOfChance } from "../game/curve.js";
import { Game } from "../game/game.js";
import { count, fill, html, svg } from "../shared/dom.js";
import { fitted } from "./slides.js";

/**
 * @typedef {object} ShownGame
 * @property {import("../game/game.js").GameData} data
 * @property {number[]} chances player 1's, for each frame
 * @property {number} winner
 * @property {string} reason why it was chosen
 */

export class Match {
  /**
   * @param {ShownGame} shown
   * @param {string} title
   */
  constructor({ data, chances, winner }, title) {
    this.game = new Game(data);
    this.chances = chances;
    this.winner = winner;
    this.isHurried = false;
    this.shownFrame = -1;
    this.clock = new Clock(this.game.lastFrame, () => this.render());
    this.board = new Board(html("canvas", { role: "img", "aria-label": "The planets and fleets" }), this.game, new Camera(this.game.sites, () => this.render()));

    this.turn = html("span", { class: "turn" });
    this.curve = svg("svg", { preserveAspectRatio: "none" });
    this.scores = [1, 2].map(() => html("p", { class: "score" }));
    const [first, second] = [1, 2].map((player) => (
      html("div", { class: `player owner${player}` }, fitted("h2", {}, this.game.nameOf(player)), this.scores[player - 1])
    ));
    const chart = html("figure", {}, this.curve, html("figcaption", { class: "dim" }, "Chance of winning"));
    const panel = html("aside", {}, html("h1", { class: "dim" }, title, this.turn), first, chart, second);
    this.element = html("section", { class: "match" }, html("div", { class: "stage" }, this.board.canvas), panel);
    this.board.keepFitted();
  }

  /** Starts the game, then hurries it, and then ends it. It reports false if the game was over. */
  goOn() {
    const { clock } = this;
    if (clock.frame === clock.lastFrame) return false;
    const wasHurried = clock.playing && this.isHurried;
    this.isHurried = clock.playing;
    if (wasHurried) clock.seek(clock.lastFrame);
    else if (!clock.playing) clock.toggle();
    return true;
  }

  /** Pauses the game, and then goes back to its start. It reports false if the game was there. */
  goBack() {
    const { clock } = this;
    if (!clock.playing && clock.frame === 0) return false;
    clock.seek(clock.playing ? clock.frame : 0);
    return true;
  }

  /** Turns a second, which are more while one side is far ahead, and late in a long game. */
  get speed() {
    const { frame } = this.clock;
    const isOneSided = Math.abs(this.chances[frame] - 0.5) > 0.47;
    return Math.max(4, frame / 30) * (isOneSided ? 2 : 1) * (this.isHurried ? 4 : 1);
  }

  render() {
    const { time, frame } = this.clock;
    this.clock.speed = this.speed;
    this.board.draw({ time, selected: -1, order: null, numbers: false, marks: { arrows: [], labels: [] } });
    if (frame !== this.shownFrame) this.showFrame(frame);
  }

  /** @param {number} frame */
  showFrame(frame) {
    this.shownFrame = frame;
    const isOver = frame === this.game.lastFrame;
    fill(this.turn, [isOver ? count(frame, "turn") : `Turn ${frame + 1}`]);
    for (const [seat, chance] of [this.chances[frame], 1 - this.chances[frame]].entries()) {
      const verdict = seat + 1 === this.winner ? "Wins" : "";
      const ships = count(this.game.totals(frame, seat + 1).ships, "ship");
      fill(this.scores[seat], [html("strong", {}, isOver ? verdict : percentOfChance(chance)), html("span", { class: "dim" }, ships)]);
    }
    const width = widthSoFar(frame);
    this.curve.setAttribute("viewBox", `0 0 ${width} 100`);
    fill(this.curve, curveShapes(this.chances.slice(0, frame + 1).map((chance) => 100 * (1 - chance)), width));
  }
}
