import { byId, fill } from "../shared/dom.js";
import { Board } from "./board.js";
import { createChart } from "./charts.js";
import { Clock } from "./clock.js";
import { showPlanet, showResult, showTurn } from "./panels.js";

/** Ties the board, the panels and the controls to one clock. */
export class Viewer {
  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    this.clock = new Clock(game.lastFrame, () => this.render());
    this.board = new Board(/** @type {HTMLCanvasElement} */ (byId("board")), game);
    this.scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
    this.numbers = /** @type {HTMLInputElement} */ (byId("numbers"));
    this.speed = /** @type {HTMLSelectElement} */ (byId("speed"));
    this.selected = -1;
    this.shown = ""; // what the panels describe
    this.urlTimer = 0;

    /** @param {number} frame */
    const seek = (frame) => this.clock.seek(frame);
    this.charts = [createChart(game, "ships", "Ships", seek), createChart(game, "growth", "Production", seek)];
    fill(byId("charts"), this.charts.map((chart) => chart.element));
    showResult(game, seek);
    this.scrub.max = String(game.lastFrame + 1);
    this.listen();
    this.refit();
    if (!this.followURL() && !matchMedia("(prefers-reduced-motion)").matches) this.clock.toggle();
  }

  listen() {
    const { clock, board } = this;
    const buttons = { first: "Home", back: "ArrowLeft", play: " ", forward: "ArrowRight", last: "End" };
    for (const [id, key] of Object.entries(buttons)) byId(id).addEventListener("click", () => this.press(key, false));
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.press(event.key, event.shiftKey)) event.preventDefault();
    });
    this.scrub.addEventListener("input", () => clock.seek(this.scrub.valueAsNumber - 1));
    this.speed.addEventListener("change", () => this.changeSpeed(0));
    this.numbers.addEventListener("change", () => this.render());
    board.canvas.addEventListener("click", (event) => {
      const planet = board.planetAt(event.offsetX, event.offsetY);
      this.select(planet === this.selected ? -1 : planet);
    });
    board.canvas.addEventListener("pointermove", (event) => {
      board.canvas.style.cursor = board.planetAt(event.offsetX, event.offsetY) < 0 ? "" : "pointer";
    });
    addEventListener("hashchange", () => this.followURL());
    this.watchDensity();
    new ResizeObserver(() => this.refit()).observe(board.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.refit());
  }

  /** Keeps the board sharp through zooming and moves between screens. */
  watchDensity() {
    const adapt = () => {
      this.refit();
      this.watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", adapt, { once: true });
  }

  /**
   * Acts on a key, and reports whether it is one of ours.
   * @param {string} key
   * @param {boolean} shift
   */
  press(key, shift) {
    const { clock } = this;
    const [stride, planets] = [shift ? 10 : 1, this.game.sites.length];
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => clock.toggle(),
      ArrowLeft: () => clock.seek(clock.frame - stride),
      ArrowRight: () => clock.seek(clock.frame + stride),
      Home: () => clock.seek(0),
      End: () => clock.seek(clock.lastFrame),
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
      n: () => this.numbers.click(),
      N: () => this.numbers.click(),
      "]": () => this.select((this.selected + 1) % planets),
      "[": () => this.select((Math.max(this.selected, 0) + planets - 1) % planets),
      Escape: () => this.select(-1),
    };
    actions[key]?.();
    return key in actions;
  }

  /** @param {number} steps */
  changeSpeed(steps) {
    this.speed.selectedIndex = Math.max(0, Math.min(this.speed.length - 1, this.speed.selectedIndex + steps));
    this.clock.speed = Number(this.speed.value);
  }

  /** @param {number} planet */
  select(planet) {
    this.selected = planet;
    this.render();
  }

  /** Seeks to the turn in the URL, and reports whether there is one. */
  followURL() {
    const turn = /^#turn=(\d+)$/.exec(location.hash);
    if (turn) this.clock.seek(Number(turn[1]) - 1);
    return turn !== null;
  }

  /** Browsers ration changes to the URL, so a burst of them becomes one. */
  updateURL() {
    const delay = this.clock.playing ? 500 : 50;
    this.urlTimer ||= window.setTimeout(() => {
      this.urlTimer = 0;
      history.replaceState(null, "", `#turn=${this.clock.frame + 1}`);
    }, delay);
  }

  refit() {
    this.board.fit();
    this.render();
  }

  render() {
    const { frame, time, playing } = this.clock;
    this.board.draw({ time, selected: this.selected, numbers: this.numbers.checked });
    byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    const showing = `${frame} ${this.selected}`;
    if (showing === this.shown) return;
    this.shown = showing;
    this.scrub.valueAsNumber = frame + 1;
    for (const chart of this.charts) chart.show(frame);
    showTurn(this.game, frame);
    showPlanet(this.game, frame, this.selected);
    this.updateURL();
  }
}
