// What became of the uploads that the reader may see.

import { byId, count, html, quotation } from "../shared/dom.js";
import { requestJSON } from "../shared/session.js";
import { changeAbovePointer, mustStayStill } from "./attention.js";
import { moment } from "./format.js";
import { entrantAddress, gamesAddress } from "./links.js";
import { morphChildren } from "./morph.js";

/**
 * @typedef {object} Upload
 * @property {string} id
 * @property {string} entrant
 * @property {string} file
 * @property {string} received
 * @property {"waiting" | "checking" | "entered" | "unchanged" | "refused" | "tried"} state
 * @property {string} summary
 * @property {string} [build]
 * @property {string} [check]
 * @property {boolean} [passed]
 */

/** @param {Upload} upload */
const isJudged = ({ state }) => state !== "waiting" && state !== "checking";

export class UploadList {
  element = byId("upload-list");
  /** @type {Upload[]} newest first, without their outputs */
  uploads = [];
  /** @type {Map<string, Upload>} with their outputs, those that have been opened */
  opened = new Map();
  /** The id of one that was sent from this page, and is to be opened. */
  justSent = "";
  /** At first an entrant's list is short, so that it does not push the results out of sight. */
  mostShown = 2;
  pollsToSkip = 0;
  refreshes = 0;

  /** @param {import("./account.js").Account} account */
  constructor(account) {
    this.account = account;
    // If the server is away, the next poll says so, and tries again.
    this.element.addEventListener("toggle", () => this.refresh().catch(() => {}), { capture: true });
    this.element.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.matches(".more")) this.showAll();
    });
  }

  showAll() {
    const firstAdded = this.mostShown;
    this.mostShown = Infinity;
    morphChildren(this.element, this.draw());
    this.element.querySelectorAll("summary")[firstAdded].focus({ preventScroll: true });
  }

  /** Asks at every poll while a verdict is awaited, and otherwise now and then. */
  async poll() {
    if (this.pollsToSkip > 0) this.pollsToSkip--;
    else await this.refresh();
  }

  async refresh() {
    const quietPolls = 4;
    const refresh = ++this.refreshes;
    this.pollsToSkip = 0;
    /** @type {{uploads: Upload[]}} */
    const { uploads } = await requestJSON("api/uploads");
    const outputs = await Promise.all(uploads.filter(({ id }) => this.lacksOutput(id)).map(({ id }) => requestJSON(`api/uploads/${id}`)));
    if (refresh !== this.refreshes) return; // a later one knows more
    this.uploads = uploads;
    for (const upload of outputs) this.opened.set(upload.id, upload);
    if (mustStayStill(this.element)) return;
    changeAbovePointer(this.element, () => morphChildren(this.element, this.draw()));
    this.justSent = "";
    if (uploads.every(isJudged)) this.pollsToSkip = quietPolls;
  }

  /** @param {string} id */
  lacksOutput(id) {
    const known = this.opened.get(id);
    const isOpen = id === this.justSent || this.element.querySelector(`details[data-key="${id}"][open]`) !== null;
    return isOpen && !(known && isJudged(known));
  }

  /** The entries have one parent, so that each keeps its state when a newer one comes. */
  draw() {
    const entries = this.uploads.map((upload) => this.entry(this.opened.get(upload.id) ?? upload, upload));
    if (this.account.organiser) {
      return html("div", {}, html("details", {}, html("summary", {}, `The latest ${count(entries.length, "upload")}`), html("div", {}, ...entries)));
    }
    const earlier = entries.splice(this.mostShown).length;
    return html("div", {}, html("div", {}, ...entries), earlier > 0 && html("button", { class: "more" }, `Show ${count(earlier, "earlier upload")}`));
  }

  /**
   * @param {Upload} detailed as it was when last its outputs were asked for
   * @param {Upload} listed
   */
  entry(detailed, listed) {
    const upload = isJudged(detailed) ? detailed : listed;
    const isTrouble = upload.state === "refused" || upload.passed === false;
    const summary = html(
      "summary",
      {},
      html("strong", {}, this.account.organiser ? `${upload.entrant}: ${upload.file}` : upload.file),
      html("span", { class: "dim" }, ` ${moment(upload.received)} `),
      html("span", { class: isTrouble ? "verdict bad" : "verdict" }, upload.summary),
    );
    const attributes = { "data-key": upload.id, "data-state": upload.state, ...(upload.id === this.justSent && { open: "" }) };
    return html("details", attributes, summary, this.links(upload), quotation("The build", detailed.build), quotation("The check", detailed.check));
  }

  /**
   * Of those that were entered, only the latest leads on, as the entrant's name now stands for it.
   * @param {Upload} upload
   */
  links(upload) {
    const { bot } = this.account;
    if (bot && upload.state === "tried") return html("p", {}, html("a", { class: "to-challenge", href: entrantAddress(bot) }, "Challenge a bot with it, on your page"));
    if (!bot || upload.id !== this.uploads.find(({ state }) => state === "entered")?.id) return false;
    return html("p", {}, html("a", { class: "its-games", href: gamesAddress({ bot }) }, "Its games"), " · ", html("a", { href: entrantAddress(bot) }, "Your page"));
  }
}
