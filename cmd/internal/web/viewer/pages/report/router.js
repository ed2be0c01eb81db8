import { byId } from "../shared/dom.js";
import { currentRoute } from "./links.js";
import { currentPlace, isPlainClick, jumpTo, returnTo } from "./place.js";
import { leaveTrail, retraceTrail } from "./trail.js";

/** @import {Memory, Panel, Scene} from "./panel.js" */
/** @typedef {{place: import("./place.js").Place, memories: Record<string, Memory>}} Visit what an entry of the history keeps */

/** Shows what the address names, and keeps the reader's place in each entry of the history. */
export class Router {
  /** @type {Panel[]} */
  panels = [];
  /** @type {Scene["reader"]} */
  reader = {};
  journeys = 0;
  isUnderWay = true;
  saveTimer = 0;
  lastRefined = "";

  /**
   * @param {Scene["source"]} source
   * @param {Record<string, Panel[]>} pages by the id of the element that holds each; only a website has the guide
   */
  constructor(source, pages) {
    this.source = source;
    this.pages = pages;
  }

  async start() {
    history.scrollRestoration = "manual"; // the browser would scroll before the panels are drawn
    addEventListener("popstate", () => this.arrive(history.state));
    addEventListener("click", (event) => this.click(event), { capture: true });
    for (const type of ["scroll", "toggle", "focusin"]) addEventListener(type, () => this.saveSoon(), { capture: true });

    retraceTrail();
    /** @type {Visit | null} */
    const visit = history.state;
    const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (visit && navigation?.type === "reload") {
      for (const memory of Object.values(visit.memories)) delete memory.pin; // a reload asks for the newest games
    }
    await this.arrive(visit);
  }

  /** Notes that the results have changed. */
  expire() {
    for (const panel of Object.values(this.pages).flat()) panel.isStale = true;
  }

  /** Brings what is on the screen up to date, or throws the reason why it cannot. */
  async refresh() {
    await Promise.all(this.panels.map((panel) => panel.refresh()));
    const troubled = this.panels.find((panel) => panel.trouble);
    if (troubled) throw troubled.trouble;
  }

  /** Makes the changes that were put off for the reader. */
  resume() {
    for (const panel of this.panels) panel.resume();
  }

  /** @param {MouseEvent} event */
  click(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || !isPlainClick(event)) return;
    this.save();
    if (link.classList.contains("watch")) leaveTrail();
    if (!link.getAttribute("href")?.startsWith("#")) return;
    event.preventDefault();
    if (link.href !== location.href) history.pushState(null, "", link.href);
    this.arrive(null);
  }

  /**
   * Changes the address for a control, and stays at that control. A run of changes to
   * one control, as when a name is typed, is one step for Back.
   * @param {string} address
   * @param {string} control
   */
  async refine(address, control) {
    this.save();
    if (control === this.lastRefined) history.replaceState(null, "", address);
    else history.pushState(null, "", address);
    this.lastRefined = control;
    if (await this.draw(null)) this.save();
  }

  /** @param {Visit | null} visit an earlier one to this entry of the history */
  async arrive(visit) {
    this.lastRefined = "";
    if (!(await this.draw(visit))) return;
    if (visit) returnTo(visit.place);
    else jumpTo(byId(this.currentPage() === "guide" ? "rules" : currentRoute().section));
    this.save();
  }

  /**
   * Draws what the address names, and reports whether the reader is still there.
   * @param {Visit | null} visit
   */
  async draw(visit) {
    const journey = ++this.journeys;
    const route = currentRoute();
    const scene = { source: this.source, route, reader: this.reader };
    this.setUnderWay(true);
    const page = this.currentPage();
    this.panels = this.pages[page];
    await Promise.all(this.panels.map((panel) => panel.show(scene, visit?.memories[panel.element.id])));
    if (journey !== this.journeys) return false;
    for (const id of Object.keys(this.pages)) byId(id).hidden = id !== page;
    this.setUnderWay(false);
    return true;
  }

  currentPage() {
    if (location.hash === "#rules" && this.pages.guide) return "guide";
    return currentRoute().entrant ? "entrant" : "front";
  }

  /** @param {boolean} isUnderWay */
  setUnderWay(isUnderWay) {
    this.isUnderWay = isUnderWay;
    byId("results").setAttribute("aria-busy", String(isUnderWay));
  }

  /** Browsers ration changes to the history, so a burst of them becomes one. */
  saveSoon() {
    const delay = 150;
    clearTimeout(this.saveTimer);
    this.saveTimer = window.setTimeout(() => this.save(), delay);
  }

  save() {
    if (this.isUnderWay) return;
    const memories = Object.fromEntries(this.panels.map((panel) => [panel.element.id, panel.memory]));
    history.replaceState({ place: currentPlace(), memories }, "");
  }
}
