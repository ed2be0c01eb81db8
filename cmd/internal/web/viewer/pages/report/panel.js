import { byId, html, number } from "../shared/dom.js";
import { isPassing } from "../shared/session.js";
import { changeAbovePointer, mustKeepOrder, mustStayStill } from "./attention.js";
import { sentenceOf } from "./format.js";
import { morphChildren } from "./morph.js";

/** @import {Child} from "../shared/dom.js" */
/**
 * @typedef {object} Scene
 * @property {import("./source.js").Source} source
 * @property {import("./links.js").Route} route
 * @property {{bot?: string, terms?: import("./uploads.js").Terms}} reader who has a bot if an entrant has signed in, and
 *   terms if the site takes uploads
 */
/** @typedef {(scene: Scene, lists: Lists) => Promise<Child[]>} View */
/**
 * What the reader has done to a panel's lists, which Back restores.
 * @typedef {object} Memory
 * @property {string} subject what the panel was showing
 * @property {string[]} extended the name of a list, for each time that Show more was pressed on it
 * @property {{before: number, total: number}} [pin] where a list of games starts, and how many there were then
 */

/** The lists of one drawing: how long they are, and in what order. */
export class Lists {
  /** @type {Map<string, any[]>} */
  drawn = new Map();
  areOutOfOrder = false;

  /**
   * @param {Memory} memory
   * @param {() => Lists | undefined} held returns the lists on show, if they must keep their order
   */
  constructor(memory, held) {
    this.memory = memory;
    this.held = held;
  }

  /**
   * How many items of a list to show.
   * @param {string} name
   * @param {number} atFirst
   */
  length(name, atFirst) {
    const pagesPerPress = 4;
    return atFirst * (1 + pagesPerPress * this.memory.extended.filter((list) => list === name).length);
  }

  /**
   * @param {string} name
   * @param {number} left how many items are not shown
   */
  moreButton(name, left) {
    return left > 0 && html("button", { class: "more", "data-more": name }, `Show more (${number(left)} left)`);
  }

  /**
   * Returns a list's items. While the reader is on it, those on show keep their places.
   * @template T
   * @param {string} name
   * @param {T[]} items
   * @param {(item: T) => string} keyOf
   * @returns {T[]}
   */
  steady(name, items, keyOf) {
    const shown = this.held()?.drawn.get(name) ?? [];
    const byKey = new Map([...shown, ...items].map((item) => [keyOf(item), item]));
    const steadied = [...byKey.values()].slice(0, Math.max(shown.length, items.length));
    this.areOutOfOrder ||= steadied.some((item, i) => item !== items[i]);
    this.drawn.set(name, steadied);
    return steadied;
  }
}

/** A part of the page, which a view draws and keeps up to date while it is on the screen. */
export class Panel {
  /** @type {Memory} */
  memory = { subject: "", extended: [] };
  /** @type {Lists | undefined} */
  lists;
  /** @type {Scene | undefined} */
  scene;
  /** @type {unknown} why the last drawing failed, if it is worth trying again */
  trouble;
  drawings = 0;
  latestDrawing = Promise.resolve();
  isStale = true;
  isOnScreen = false;
  isWaitingForReader = false;

  /**
   * @param {string} id
   * @param {View} view
   * @param {(route: Scene["route"]) => unknown} [subjectOf] the part of the route that the view depends on
   */
  constructor(id, view, subjectOf = () => "") {
    this.element = byId(id);
    this.view = view;
    this.subjectOf = subjectOf;
    this.element.addEventListener("click", (event) => this.press(event));
    const observer = new IntersectionObserver((entries) => {
      this.isOnScreen = entries[entries.length - 1].isIntersecting;
      this.refresh();
    });
    observer.observe(this.element);
  }

  /**
   * Draws a scene, unless it is on show already.
   * @param {Scene} scene
   * @param {Memory} [memory] as it was on an earlier visit
   */
  async show(scene, memory = this.memory) {
    const subject = JSON.stringify(this.subjectOf(scene.route));
    const wanted = memory.subject === subject ? memory : { subject, extended: [] };
    this.scene = scene;
    if (JSON.stringify(wanted) === JSON.stringify(this.memory) && this.lists) return;
    this.memory = wanted;
    this.lists = undefined;
    await this.draw();
  }

  /** Catches up with the results, as far as that disturbs nobody. */
  async refresh() {
    const isDue = this.trouble || (this.isStale && this.isOnScreen);
    if (!isDue) return;
    if (mustStayStill(this.element)) this.isWaitingForReader = true;
    else await this.draw();
  }

  /** Makes the changes that were put off for the reader, who may have moved on. */
  resume() {
    if (!this.isWaitingForReader || mustStayStill(this.element) || mustKeepOrder(this.element)) return;
    this.isWaitingForReader = false;
    this.isStale = true;
    this.refresh();
  }

  draw() {
    if (this.scene) this.latestDrawing = this.drawScene(this.scene);
    return this.latestDrawing;
  }

  /**
   * A drawing that a later one overtakes leaves the panel to that.
   * @param {Scene} scene
   * @returns {Promise<void>}
   */
  async drawScene(scene) {
    const drawing = ++this.drawings;
    const shown = this.lists;
    const lists = new Lists(this.memory, () => (mustKeepOrder(this.element) ? shown : undefined));
    this.isStale = false;
    this.trouble = undefined;
    const { children, error } = await this.view(scene, lists).then(
      (children) => ({ children, error: undefined }),
      (error) => ({ children: [html("p", { class: isPassing(error) ? "card bad passing" : "card bad" }, sentenceOf(error))], error }),
    );
    if (drawing !== this.drawings) return this.latestDrawing;

    this.trouble = isPassing(error) ? error : undefined;
    if (!shown) {
      this.apply(children, lists);
    } else if (mustStayStill(this.element)) {
      this.isWaitingForReader = true;
    } else if (!this.trouble) {
      changeAbovePointer(this.element, () => this.apply(children, lists));
    }
  }

  /**
   * @param {Child[]} children
   * @param {Lists} lists
   */
  apply(children, lists) {
    morphChildren(this.element, html("div", {}, ...children));
    this.lists = lists;
    this.isWaitingForReader = lists.areOutOfOrder;
    this.element.classList.toggle("held", lists.areOutOfOrder);
  }

  /**
   * Acts on a button that adds to a list, and takes the focus to the first item that it adds.
   * @param {Event} event
   */
  async press({ target }) {
    if (!(target instanceof HTMLButtonElement)) return;
    if (target.dataset.more !== undefined) this.memory.extended.push(target.dataset.more);
    else if (target.dataset.newer !== undefined) delete this.memory.pin;
    else return;
    const controls = () => [...this.element.querySelectorAll("[data-key]:not(.paper) :is(a, summary, .watch)")];
    const earlier = new Set(controls());
    getSelection()?.removeAllRanges();
    await this.draw();
    const first = controls().find((control) => !earlier.has(control));
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
}
