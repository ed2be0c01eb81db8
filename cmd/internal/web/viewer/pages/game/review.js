import { byId, count, fill, html } from "../shared/dom.js";
import { createCurve } from "./curve.js";
import { orderButton } from "./panels.js";

/**
 * @typedef {object} Analysis as `planetwars analyze --json` prints it
 * @property {number[][]} win_chance of both players, for each frame
 * @property {Mistake[]} mistakes the costliest first
 * @property {number} skipped_turns
 */

/** @typedef {{player: number, turn: number, cost: number, kind: string, why: string, played: number[][], better: number[][]}} Mistake */

/** @typedef {import("./panels.js").OrderListener & {seek: (frame: number) => void}} ReviewListener */

/** Shows a game's analysis: the curve, the list of mistakes, and the one on whose turn the game is paused. */
export class Review {
  /**
   * @param {import("./game.js").Game} game
   * @param {Analysis} analysis
   * @param {ReviewListener} listener
   */
  constructor(game, analysis, listener) {
    this.game = game;
    this.analysis = analysis;
    this.listener = listener;
    this.mistakes = analysis.mistakes.toSorted((a, b) => a.turn - b.turn);
    this.frame = 0;
    /** @type {Mistake | undefined} */
    this.open = undefined;

    this.curve = createCurve(game, analysis, listener.seek, (mistake) => this.goTo(mistake));
    byId("charts").prepend(this.curve.element);
    this.entries = new Map(this.mistakes.map((mistake) => [mistake, this.createEntry(mistake)]));
    const skipped = analysis.skipped_turns;
    fill(byId("review"), [
      html("h2", {}, "Costliest moves", html("span", { class: "dim" }, "points of chance")),
      this.mistakes.length > 0 ? html("ul", {}, ...this.entries.values()) : html("p", { class: "dim" }, "No move was found to cost much."),
      skipped > 0 && html("p", { class: "dim" }, `The game is so large that ${count(skipped, "turn")} went unexamined.`),
    ]);
    byId("review").hidden = false;
    byId("review-keys").hidden = this.mistakes.length === 0;
  }

  /** @param {Mistake} mistake */
  createEntry(mistake) {
    const heading = html(
      "button",
      { class: "mistake", "aria-expanded": "false" },
      html("strong", {}, `Turn ${mistake.turn}`),
      html("span", { class: `owner${mistake.player}` }, this.game.nameOf(mistake.player)),
      html("strong", {}, `−${Math.round(100 * mistake.cost)}`),
    );
    heading.addEventListener("click", () => this.goTo(mistake));
    const moves = mistake.kind === "forfeit" ? [] : [this.describeMove(mistake, false), this.describeMove(mistake, true)];
    return html("li", {}, heading, html("div", { class: "why" }, html("p", {}, mistake.why), ...moves));
  }

  /**
   * @param {Mistake} mistake
   * @param {boolean} better which of its moves
   */
  describeMove(mistake, better) {
    const own = adviceOf(mistake).filter((order) => order.better === better);
    const shared = (better ? mistake.better : mistake.played).length - own.length;
    const words = describeRest(own.length, shared, better);
    return html(
      "ul",
      { class: `chips ${better ? "better" : "played"}` },
      html("li", { class: "label" }, better ? "✓ Better" : "✗ Played"),
      ...own.map((order) => html("li", {}, orderButton(order, this.listener))),
      words && html("li", { class: "dim" }, words),
    );
  }

  /**
   * The open mistake on the board. Its orders are dashed and the better ones solid, so that they differ without colour.
   * @returns {import("./marks.js").Marks}
   */
  marks() {
    const arrows = (this.open ? adviceOf(this.open) : []).map(({ source, destination, ships, better }) => (
      { source, destination, text: `${better ? "✓" : "✗"} ${ships}`, colour: better ? "good" : "bad", dashed: !better }
    ));
    return { arrows, labels: [] };
  }

  /**
   * @param {number} frame
   * @param {boolean} playing
   */
  show(frame, playing) {
    this.frame = frame;
    this.curve.show(frame);
    const here = playing ? [] : this.mistakes.filter((mistake) => mistake.turn === frame + 1);
    if (!this.open || !here.includes(this.open)) this.setOpen(here[0]);
  }

  /** @param {Mistake | undefined} open */
  setOpen(open) {
    if (open === this.open) return;
    this.open = open;
    for (const [mistake, entry] of this.entries) entry.firstElementChild?.setAttribute("aria-expanded", String(mistake === open));
    if (open) scrollWithin(byId("review"), /** @type {HTMLElement} */ (this.entries.get(open)));
  }

  /** @param {Mistake | undefined} mistake */
  goTo(mistake) {
    if (!mistake) return;
    this.setOpen(mistake);
    this.listener.seek(mistake.turn - 1);
  }

  /**
   * Goes to the next mistake in the game, or the one before, and around the ends.
   * @param {1 | -1} direction
   */
  goToNext(direction) {
    const inOrder = direction > 0 ? this.mistakes : this.mistakes.toReversed();
    const next = this.open ? inOrder[inOrder.indexOf(this.open) + 1] : inOrder.find(({ turn }) => direction * (turn - 1 - this.frame) >= 0);
    this.goTo(next ?? inOrder[0]);
  }

  /** Goes to a forfeit, or else to the loser's costliest mistake, or else to anyone's. */
  goToDecisive() {
    const { mistakes, win_chance: chances } = this.analysis;
    const last = chances[chances.length - 1];
    this.goTo(mistakes.find(({ kind }) => kind === "forfeit") ?? mistakes.find(({ player }) => last[player - 1] === 0) ?? mistakes[0]);
  }
}

/**
 * Words to follow the orders that only one of a mistake's moves has.
 * @param {number} own how many those are
 * @param {number} shared how many both have
 * @param {boolean} better which move it is
 */
function describeRest(own, shared, better) {
  if (shared === 0) return own === 0 && "no orders";
  if (better) return own === 0 ? "only the others" : "and the rest as played";
  return own === 0 ? count(shared, "order") : `and ${count(shared, "other")}`;
}

/**
 * The orders in which a mistake and its better move differ.
 * @param {Mistake} mistake
 * @returns {(import("./game.js").Fleet & {better: boolean})[]}
 */
function adviceOf({ player, turn, played, better }) {
  /**
   * @param {number[][]} orders
   * @param {number[][]} others
   */
  const only = (orders, others) => {
    const shared = new Set(others.map(String));
    return orders
      .filter((order) => !shared.has(String(order)))
      .map(([source, destination, ships]) => ({ owner: player, ships, source, destination, launch: turn - 1, landing: turn, better: orders === better }));
  };
  return [...only(played, better), ...only(better, played)];
}

/**
 * Brings an element into view in its panel. Unlike scrollIntoView, it leaves the page where it is.
 * @param {HTMLElement} panel
 * @param {HTMLElement} element
 */
function scrollWithin(panel, element) {
  const [outer, inner] = [panel.getBoundingClientRect(), element.getBoundingClientRect()];
  panel.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
}
