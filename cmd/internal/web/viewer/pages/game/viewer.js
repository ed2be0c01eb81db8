import { byId, fill } from "../shared/dom.js";
import { addressHidesResult, numberInAddress, putInAddress } from "./address.js";
import { Board } from "./board.js";
import { Camera } from "./camera.js";
import { createCharts } from "./charts.js";
import { Clock } from "./clock.js";
import { listenForMapGestures, listenForSlides } from "./gestures.js";
import { isPageKey } from "./keys.js";
import { Notes } from "./notes.js";
import { showOrders, showPlanet, showResult, showTurn } from "./panels.js";
import { Review } from "./review.js";

/** The key that each button stands for, by its id. */
const buttonKeys = { first: "Home", back: "ArrowLeft", play: " ", forward: "ArrowRight", last: "End", "zoom-in": "z", "zoom-out": "x", "zoom-all": "0" };

/** Ties the board, the panels and the controls to one clock. */
export class Viewer {
  /** @param {import("./game.js").Game} game */
  constructor(game) {
    this.game = game;
    this.clock = new Clock(game.lastFrame, () => this.render());
    this.camera = new Camera(game.sites, () => this.render());
    this.board = new Board(/** @type {HTMLCanvasElement} */ (byId("board")), game, this.camera);
    this.scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
    this.numbers = /** @type {HTMLInputElement} */ (byId("numbers"));
    this.speed = /** @type {HTMLSelectElement} */ (byId("speed"));
    this.suspense = /** @type {HTMLInputElement} */ (byId("hide-result"));
    this.known = game.data.hideResult || addressHidesResult() ? 0 : game.lastFrame; // While the result is hidden, it is the furthest frame seen.
    this.selected = -1;
    /** @type {import("./game.js").Fleet | null} the order under the mouse, or with the focus */
    this.pointed = null;
    /** @type {import("./game.js").Fleet | null} */
    this.chosen = null;
    /** @type {Review | null} */
    this.review = null;
    this.shownFrame = -1; // in the panels
    this.urlTimer = 0;

    /** @param {number} frame */
    const seek = (frame) => this.clock.seek(frame);
    this.charts = createCharts(game, (frame) => seek(Math.min(frame, this.known)));
    fill(byId("charts"), this.charts.map((chart) => chart.element));
    showResult(game, seek);
    this.notes = new Notes(game, { seek, render: () => this.render() });
    this.listen();
    this.board.fit();
    if (game.data.analysis) this.addAnalysis(game.data.analysis);
    const placed = this.followURL() || this.shownReview !== null;
    if (!placed && !matchMedia("(prefers-reduced-motion)").matches) this.clock.toggle();
  }

  get hidesResult() {
    return this.known < this.game.lastFrame;
  }

  get shownReview() {
    return this.hidesResult ? null : this.review;
  }

  /**
   * Hides all that lies ahead and goes back to the start, or shows the whole game.
   * @param {boolean} hides
   */
  hideResult(hides) {
    this.known = hides ? 0 : this.game.lastFrame;
    this.shownFrame = -1;
    if (hides) this.clock.seek(0);
    else this.render();
  }

  /**
   * Shows an analysis, and goes to the mistake that decided the game.
   * @param {import("./review.js").Analysis} analysis
   */
  addAnalysis(analysis) {
    this.review = new Review(this.game, analysis, {
      seek: (frame) => this.clock.seek(frame),
      point: (order) => this.point(order),
      choose: (order) => this.choose(order),
    });
    this.shownReview?.goToDecisive();
    this.render();
  }

  listen() {
    const { clock, board } = this;
    for (const [id, key] of Object.entries(buttonKeys)) byId(id).addEventListener("click", () => this.press(key, false));
    addEventListener("keydown", (event) => {
      if (isPageKey(event) && this.press(event.key, event.shiftKey)) event.preventDefault();
    });
    // The orders must keep still from the press of a button to its release.
    byId("orders").addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Element && target.closest("button")) clock.seek(clock.frame);
    });
    listenForSlides(byId("track"), (share) => clock.seek(Math.round(Math.min(1, share) * this.known)));
    this.scrub.addEventListener("input", () => clock.seek(this.scrub.valueAsNumber - 1));
    this.speed.addEventListener("change", () => this.changeSpeed(0));
    this.numbers.addEventListener("change", () => this.render());
    this.suspense.addEventListener("change", () => {
      this.hideResult(this.suspense.checked);
      if (this.hidesResult) byId("play").focus(); // Left on the switch, the space bar would give the result away.
    });
    listenForMapGestures(board.canvas, this.camera, ({ x, y }) => {
      const planet = board.planetAt(x, y);
      this.select(planet === this.selected ? -1 : planet);
    });
    board.canvas.addEventListener("pointermove", (event) => {
      board.canvas.style.cursor = board.planetAt(event.offsetX, event.offsetY) < 0 ? "" : "pointer";
    });
    addEventListener("hashchange", () => this.followURL());
    board.keepFitted();
  }

  /**
   * Acts on a key, and reports whether it is one of ours.
   * @param {string} key
   * @param {boolean} shift
   */
  press(key, shift) {
    const { clock, camera } = this;
    const [stride, planets] = [shift ? 10 : 1, this.game.sites.length];
    const [zoomStep, panStep] = [1.5, 80];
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
      b: () => this.notes.shown.click(),
      h: () => this.suspense.click(),
      m: () => this.shownReview?.goToNext(shift ? -1 : 1),
      "]": () => this.visit((this.selected + 1) % planets),
      "[": () => this.visit((Math.max(this.selected, 0) + planets - 1) % planets),
      Escape: () => this.select(-1),
      z: () => camera.zoomBy(zoomStep),
      x: () => camera.zoomBy(1 / zoomStep),
      0: () => camera.showAll(),
      w: () => camera.pan(0, -panStep),
      a: () => camera.pan(-panStep, 0),
      s: () => camera.pan(0, panStep),
      d: () => camera.pan(panStep, 0),
    };
    const action = actions[key] ?? actions[key.toLowerCase()];
    action?.();
    return action !== undefined;
  }

  /** @param {number} steps */
  changeSpeed(steps) {
    this.speed.selectedIndex = Math.max(0, Math.min(this.speed.length - 1, this.speed.selectedIndex + steps));
    this.clock.speed = Number(this.speed.value);
  }

  /** @param {number} planet or -1 for none */
  select(planet) {
    this.selected = planet;
    this.chosen = this.pointed = null;
    showPlanet(this.game, this.clock.frame, planet);
    this.render();
  }

  /**
   * Selects a planet that may be out of view.
   * @param {number} planet
   */
  visit(planet) {
    this.select(planet);
    this.camera.lookAt(this.game.sites[planet], this.camera.zoom);
  }

  /** @param {import("./game.js").Fleet | null} order */
  point(order) {
    this.pointed = order;
    this.render();
  }

  /** @param {import("./game.js").Fleet} order */
  choose(order) {
    this.chosen = order;
    this.camera.showPair(order.source, order.destination);
    this.board.canvas.scrollIntoView({ block: "nearest" });
  }

  /** Does what the URL asks, and reports whether it has a turn. */
  followURL() {
    const turn = numberInAddress("turn");
    if (addressHidesResult() && !this.hidesResult) this.hideResult(true);
    if (turn !== null) this.clock.seek(turn - 1);
    return turn !== null;
  }

  /** Browsers ration changes to the URL, so a burst of them becomes one. */
  updateURL() {
    const delay = this.clock.playing ? 500 : 50;
    this.urlTimer ||= window.setTimeout(() => {
      this.urlTimer = 0;
      putInAddress({ turn: this.clock.frame + 1, result: this.hidesResult ? "hidden" : null });
    }, delay);
  }

  render() {
    const { frame, time, playing } = this.clock;
    if (frame !== this.shownFrame) this.showFrame(frame);
    const review = this.shownReview;
    review?.show(frame, playing);
    const marks = review?.open ? review.marks() : this.notes.marks(frame);
    const order = this.pointed ?? this.chosen;
    const vivid = !review?.open && this.selected < 0 && !order; // Notes come on most turns, so they dim no fleet.
    this.board.draw({ time, selected: this.selected, order, numbers: this.numbers.checked, marks, vivid });
    this.board.canvas.classList.toggle("zoomed", this.camera.zoom > 1);
    byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
  }

  /** @param {number} frame */
  showFrame(frame) {
    this.shownFrame = frame;
    this.chosen = this.pointed = null;
    this.known = Math.max(this.known, frame);
    this.suspense.checked = this.hidesResult;
    this.scrub.max = String(this.known + 1);
    this.scrub.valueAsNumber = frame + 1;
    for (const chart of this.charts) chart.show(frame, this.known);
    showTurn(this.game, frame, this.hidesResult);
    showOrders(this.game, frame, { point: (order) => this.point(order), choose: (order) => this.choose(order) });
    showPlanet(this.game, frame, this.selected);
    this.updateURL();
  }
}
