import { byId, count, fill, html } from "../shared/dom.js";
import { createCurve, percentOfChance } from "./curve.js";
import { orderButton } from "./panels.js";

/**
 * @typedef {object} Analysis as `planetwars analyze --json` prints it
 * @property {number[][]} win_chance of both players, for each frame
 * @property {Mistake[]} mistakes the costliest first
 * @property {Stretch | null} [lost]
 * @property {number} skipped_turns
 * @property {number[]} players whose moves were examined
 */

/** @typedef {{player: number, from: number, to: number}} Stretch in which a player lost for good */

/**
 * @typedef {object} Mistake
 * @property {number} player
 * @property {number} turn
 * @property {number} cost
 * @property {string} kind
 * @property {string} why
 * @property {number[][]} played
 * @property {number[][]} better
 * @property {number[]} [order] the one that matters most
 * @property {number} [planet] the one that the reason is about
 */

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
    this.list = html("ul", {}, ...this.entries.values());
    const { skipped_turns: skipped, players, lost } = analysis;
    const faultless = players.filter((player) => !this.mistakes.some((mistake) => mistake.player === player));
    fill(byId("review"), [
      html("h2", {}, "Costliest moves", html("span", { class: "dim" }, "points of chance")),
      html("p", { id: "examined", class: "dim" }, players.length > 1 ? "Both players were examined." : `Only ${game.nameOf(players[0])} was examined.`),
      lost ? this.describeStretch(lost) : false,
      this.list,
      ...faultless.map((player) => html("p", { class: "dim" }, `No move of ${game.nameOf(player)} was found to cost much.`)),
      skipped > 0 && html("p", { class: "dim" }, `The game is so large that ${count(skipped, "turn")} went unexamined.`),
    ]);
    byId("review").hidden = false;
    byId("review-keys").hidden = this.mistakes.length === 0;
    byId("next-mistake").addEventListener("click", () => this.goToNext(1));
  }

  /** @param {Stretch} lost */
  describeStretch({ player, from, to }) {
    /** @param {number} turn */
    const at = (turn) => `${percentOfChance(this.analysis.win_chance[turn - 1][player - 1])} ${turn > this.game.turns ? "at the end" : `on turn ${turn}`}`;
    const name = html("span", { class: `owner${player}` }, this.game.nameOf(player));
    const button = html("button", { id: "lost", title: `Go to turn ${from}` }, name, ` lost the game for good between ${at(from)} and ${at(to)}.`);
    button.addEventListener("click", () => {
      this.listener.seek(from - 1);
      bringBoardIntoView();
    });
    return button;
  }

  /** @param {Mistake} mistake */
  createEntry(mistake) {
    const heading = html("button", { class: "mistake", "aria-expanded": "false" }, ...this.describeCost(mistake));
    heading.addEventListener("click", () => this.goTo(mistake));
    return html("li", {}, heading, this.describeWhy(mistake));
  }

  /** @param {Mistake} mistake */
  describeCost({ turn, player, cost }) {
    return [html("strong", {}, `Turn ${turn}`), html("span", { class: `owner${player}` }, this.game.nameOf(player)), html("strong", {}, `−${Math.round(100 * cost)}`)];
  }

  /** @param {Mistake} mistake */
  describeWhy(mistake) {
    const moves = mistake.kind === "forfeit" ? [] : [this.describeMove(mistake, false), this.describeMove(mistake, true)];
    return html("div", { class: "why" }, html("p", {}, mistake.why), ...moves);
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
      ...own.map((order) => html("li", { class: order.matters ? "crux" : "" }, orderButton(order, this.listener))),
      words && html("li", { class: "dim" }, words),
    );
  }

  /**
   * The open mistake on the board, with its planet. Its orders are dashed and the better ones solid, so that they differ without colour.
   * @returns {import("./marks.js").Marks}
   */
  marks() {
    const arrows = (this.open ? adviceOf(this.open) : []).map(({ source, destination, ships, better }) => (
      { source, destination, text: `${better ? "✓" : "✗"} ${ships}`, colour: better ? "good" : "bad", dashed: !better }
    ));
    const planet = this.open?.planet;
    return { arrows, labels: planet === undefined ? [] : [{ planet, text: `Planet ${planet}`, colour: "ink" }] };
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
    byId("caption").hidden = !open;
    if (!open) return;
    scrollWithin(this.list, /** @type {HTMLElement} */ (this.entries.get(open)));
    byId("caption").firstElementChild?.replaceChildren(html("h2", {}, ...this.describeCost(open)), this.describeWhy(open));
  }

  /** @param {Mistake | undefined} mistake */
  goTo(mistake) {
    if (!mistake) return;
    this.setOpen(mistake);
    this.listener.seek(mistake.turn - 1);
    bringBoardIntoView();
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

  /** Goes to a forfeit, or else to the costliest mistake where the game was lost, or the loser's, or anyone's. */
  goToDecisive() {
    const { mistakes, win_chance: chances, lost } = this.analysis;
    const losers = mistakes.filter(({ player }) => chances[chances.length - 1][player - 1] === 0);
    const inStretch = losers.find(({ turn }) => lost && lost.from <= turn && turn < lost.to);
    this.goTo(mistakes.find(({ kind }) => kind === "forfeit") ?? inStretch ?? losers[0] ?? mistakes[0]);
  }
}

/** Scrolls a page that is taller than its window to the board, and to as much of the caption as also fits. */
function bringBoardIntoView() {
  for (const id of ["caption", "stage"]) byId(id).scrollIntoView({ block: "nearest" });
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
 * The orders in which a mistake and its better move differ, the one that matters first.
 * @param {Mistake} mistake
 * @returns {(import("./game.js").Fleet & {better: boolean, matters: boolean})[]}
 */
function adviceOf({ player, turn, played, better, order: crux }) {
  /**
   * @param {number[][]} orders
   * @param {number[][]} others
   */
  const only = (orders, others) => {
    const shared = new Set(others.map(String));
    return orders
      .filter((order) => !shared.has(String(order)))
      .map((order) => {
        const [source, destination, ships] = order;
        return { owner: player, ships, source, destination, launch: turn - 1, landing: turn, better: orders === better, matters: String(order) === String(crux) };
      });
  };
  return [...only(played, better), ...only(better, played)].sort((a, b) => Number(b.matters) - Number(a.matters));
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
