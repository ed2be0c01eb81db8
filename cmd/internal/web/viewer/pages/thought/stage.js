// The board at the chosen node, and a leaf's lookahead.

import { Board } from "../game/board.js";
import { Camera } from "../game/camera.js";
import { Clock } from "../game/clock.js";
import { Game } from "../game/game.js";
import { listenForMapGestures } from "../game/gestures.js";
import { byId, fill } from "../shared/dom.js";
import { positionAt } from "./position.js";

export class Stage {
  /**
   * @param {import("../game/game.js").GameData} root the position that was asked about
   * @param {number} turn its turn
   * @param {import("../game/marks.js").Marks} notes what the bot drew on it
   */
  constructor(root, turn, notes) {
    this.root = root;
    this.turn = turn;
    this.notes = notes;
    /** @type {import("./position.js").Position} */
    this.position = { game: new Game(root), frame: 0, ordersFrame: 0, problem: "" };
    this.isRoot = true;
    this.clock = new Clock(0, () => this.draw()); // It counts from the node's own frame.
    this.clock.speed = 10;
    const camera = new Camera(this.position.game.sites, () => this.draw());
    this.board = new Board(/** @type {HTMLCanvasElement} */ (byId("board")), this.position.game, camera);
    this.scrub = /** @type {HTMLInputElement} */ (byId("scrub"));

    this.scrub.addEventListener("input", () => this.clock.seek(this.scrub.valueAsNumber));
    byId("look").addEventListener("click", () => this.playLookahead());
    listenForMapGestures(this.board.canvas, camera, () => {});
    this.board.keepFitted();
    this.board.fit();
  }

  /** @param {import("./tree.js").Node | null} node or null for the root's position */
  show(node) {
    this.isRoot = !node?.parent;
    this.position = node ? positionAt(this.root, node) : { game: new Game(this.root), frame: 0, ordersFrame: 0, problem: "" };
    this.board.game = this.position.game;
    this.clock.lastFrame = this.position.game.lastFrame - this.position.frame;
    this.scrub.max = String(this.clock.lastFrame);
    byId("lookahead").classList.toggle("idle", this.clock.lastFrame === 0);
    this.clock.seek(0);
  }

  playLookahead() {
    if (matchMedia("(prefers-reduced-motion)").matches) this.clock.seek(this.clock.frame === 0 ? this.clock.lastFrame : 0);
    else this.clock.toggle();
  }

  draw() {
    const time = this.position.frame + this.clock.time;
    const marks = this.isRoot ? this.notes : { arrows: this.clock.time === 0 ? this.arrows() : [], labels: this.changesOfOwner(Math.floor(time)) };
    this.board.draw({ time, selected: -1, order: null, numbers: true, marks });
    this.scrub.valueAsNumber = this.clock.frame;
    fill(byId("turn"), [`Turn ${this.turn + Math.floor(time)}`]);
  }

  /** @returns {import("../game/marks.js").Arrow[]} both players' orders in the node's turn */
  arrows() {
    const { game, ordersFrame } = this.position;
    return [1, 2].flatMap((player) => game.orders(ordersFrame, player)).map(({ source, destination, ships, owner }) => (
      { source, destination, text: String(ships), colour: `text${owner}`, dashed: owner === 2 }
    ));
  }

  /**
   * Marks the planets that will have changed hands by the end of the lookahead.
   * @param {number} frame
   * @returns {import("../game/marks.js").Label[]}
   */
  changesOfOwner(frame) {
    const { game } = this.position;
    return game.sites.flatMap((_, planet) => {
      const { owner } = game.planet(game.lastFrame, planet);
      return owner === game.planet(frame, planet).owner ? [] : [{ planet, text: "falls", colour: `text${owner}` }];
    });
  }
}
