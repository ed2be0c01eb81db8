import { Board } from "../game/board.js";
import { Camera } from "../game/camera.js";
import { Clock } from "../game/clock.js";
import { byId, fill, html } from "../shared/dom.js";
import { showOrders, showPlanet, showPosition, statusOf } from "./panels.js";
import { Player } from "./player.js";
import { showResult } from "./result.js";
import { drawAim, sceneAt, sceneOf } from "./scene.js";
import { Timer } from "./timer.js";

/** Ties the board, the panels and the clocks to the player. */
export class Table {
  /** @param {import("./api.js").View} view */
  constructor(view) {
    this.player = new Player(view, { onChange: () => this.render(), onPosition: (advanced) => this.showPosition(advanced) });
    this.camera = new Camera(this.player.game.sites, () => this.draw());
    this.board = new Board(/** @type {HTMLCanvasElement} */ (byId("board")), this.player.game, this.camera);
    this.timer = new Timer(() => this.endTurn(""), () => this.render());
    this.animation = new Clock(0, () => this.draw());
    this.cursor = -1; // the planet that was last clicked, or that the keys point at
    this.hovered = -1;
    /** @type {import("../game/camera.js").Point | null} the end of a drag */
    this.finger = null;

    byId("table").hidden = false;
    byId("climb").hidden = view.opponents.length === 1;
    this.board.keepFitted();
    this.board.fit();
    this.showPosition(false);
    this.board.canvas.focus({ preventScroll: true });
  }

  get pointed() {
    return this.hovered >= 0 || this.finger ? this.hovered : this.cursor;
  }

  /**
   * Points at a planet that may be out of view.
   * @param {number} planet
   */
  visit(planet) {
    this.cursor = planet;
    this.hovered = -1;
    this.board.canvas.focus({ preventScroll: true });
    this.camera.lookAt(this.player.game.sites[planet], this.camera.zoom);
    this.render();
  }

  /** @param {"" | "news" | "end"} pace */
  endTurn(pace) {
    if (this.player.position.ending || this.player.moving) return;
    this.timer.endTurn();
    this.player.endTurn(pace);
  }

  /** A timed game has no undo until it is over. */
  get canUndo() {
    const { turns, ending } = this.player.position;
    return ending !== null || (turns > 0 && !this.timer.seconds);
  }

  /** @param {boolean} advanced whether turns have just been played, which are then shown in motion */
  showPosition(advanced) {
    const { game, position } = this.player;
    this.board.game = game;
    this.animation.seek(0); // which stops it
    this.animation = new Clock(game.lastFrame, () => this.draw());
    this.animation.speed = Math.max(5, game.lastFrame); // It takes a second at most.
    if (advanced && game.lastFrame > 0 && !matchMedia("(prefers-reduced-motion)").matches) this.animation.toggle();
    showPosition(this.player);
    if (advanced && !position.ending) this.timer.startTurn();
    else this.timer.stop();
    this.render();
    showResult(this.player);
  }

  render() {
    const { player, timer } = this;
    const over = player.position.ending !== null;
    const waits = timer.seconds > 0 && !timer.running && !over && !player.moving && player.source < 0;
    const status = waits ? [html("span", { class: "dim" }, "The clock is stopped until you end this turn.")] : statusOf(player, this.pointed);
    fill(byId("status"), player.moving ? [html("span", { class: "dim late" }, `Waiting for ${player.game.nameOf(3 - player.seat)}…`)] : status);
    showOrders(player);
    showPlanet(player, this.pointed);
    byId("problem").hidden = !player.problem;
    fill(byId("problem"), [player.problem]);
    fill(byId("hint"), [player.hint ? "Use hint" : "Hint"]);
    for (const id of ["hint", "skip", "end", "finish"]) byId(id).toggleAttribute("disabled", over);
    byId("undo").toggleAttribute("disabled", !this.canUndo);
    byId("pause").hidden = !timer.seconds;
    byId("pause").toggleAttribute("disabled", !timer.running);
    byId("table").ariaBusy = String(player.queue.busy);
    this.draw();
  }

  draw() {
    const { player, board, animation } = this;
    const isIdle = player.source < 0 && player.outlook.orders.length === 0 && !player.hint;
    if (animation.playing && isIdle) {
      board.draw(sceneAt(animation.time));
      return;
    }
    board.draw(sceneOf(player));
    if (!player.position.ending) drawAim(board, { source: player.source, pointed: this.pointed, finger: this.finger });
  }
}
