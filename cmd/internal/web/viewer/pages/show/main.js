// A show for a hall: a row of slides, and one key to go along it.

import { numberInAddress, putInAddress } from "../game/address.js";
import { isPageKey } from "../game/keys.js";
import { byId, count, fill, html } from "../shared/dom.js";
import { runPage, unpack } from "../shared/load.js";
import { Match } from "./match.js";
import { fitted, fitText, titleCard } from "./slides.js";
import { standingsSlides } from "./standings.js";

/**
 * @typedef {object} Show
 * @property {string} name
 * @property {number} played how many games the standings rest on
 * @property {import("./match.js").ShownGame[]} games
 * @property {import("./standings.js").Standing[]} standings the best first
 */

/** @typedef {HTMLElement | Match} Slide */

const onKeys = [" ", "Enter", "PageDown", "ArrowRight", "ArrowDown"];
const backKeys = ["Backspace", "PageUp", "ArrowLeft", "ArrowUp"];

class Presenter {
  /** @param {Slide[]} slides */
  constructor(slides) {
    this.slides = slides;
    this.place = 0;
    this.hasBegun = false;

    addEventListener("keydown", (event) => {
      if (isPageKey(event) && this.press(event)) event.preventDefault();
    });
    // Safari on a phone sends a click only to an element that listens for it.
    byId("screen").addEventListener("click", ({ clientX }) => (clientX < innerWidth / 6 ? this.goBack() : this.goOn()));
    addEventListener("resize", fitText);
    addEventListener("hashchange", () => this.followURL());
    setInterval(() => this.match && this.updateURL(), 1000); // Browsers ration changes to the URL.
    this.followURL();
  }

  /** The game on the screen, if there is one. */
  get match() {
    const slide = this.slides[this.place];
    return slide instanceof Match ? slide : null;
  }

  /**
   * Acts on a key, and reports whether it is one of ours. One that is held down counts once.
   * @param {KeyboardEvent} event
   */
  press({ key, repeat }) {
    const action = onKeys.includes(key) ? this.goOn : backKeys.includes(key) ? this.goBack : key.toLowerCase() === "f" ? fillScreen : null;
    if (!repeat) action?.call(this);
    return action !== null;
  }

  goOn() {
    if (!this.hasBegun) fillScreen(); // A browser allows that only after a key or a click.
    this.hasBegun = true;
    if (!this.match?.goOn() && this.place < this.slides.length - 1) this.show(this.place + 1, 0);
    this.updateURL();
  }

  goBack() {
    if (!this.match?.goBack() && this.place > 0) this.show(this.place - 1, Infinity);
    this.updateURL();
  }

  /**
   * @param {number} place
   * @param {number} frame at which a game is to stand
   */
  show(place, frame) {
    this.match?.clock.seek(0);
    this.place = Math.max(0, Math.min(place, this.slides.length - 1));
    const slide = this.slides[this.place];
    fill(byId("screen"), [slide instanceof Match ? slide.element : slide]);
    this.match?.clock.seek(frame);
    fitText();
  }

  followURL() {
    this.show((numberInAddress("slide") ?? 1) - 1, (numberInAddress("turn") ?? 1) - 1);
  }

  updateURL() {
    putInAddress({ slide: this.place + 1, turn: this.match && this.match.clock.frame + 1 });
  }
}

function fillScreen() {
  document.documentElement.requestFullscreen?.().catch(() => {}); // If that is refused, the window will do.
}

/**
 * Says why the games were chosen, which until the end would give results or ranks away.
 * @param {Show["games"]} games
 */
function reasonsSlide(games) {
  const rows = games.map(({ data: { bots }, winner, reason }, i) => (
    html("div", {}, html("h2", { class: "dim" }, `Game ${i + 1}: ${reason}`), fitted("p", {}, `${bots[winner - 1]} beat ${bots[2 - winner]}`))
  ));
  return html("section", { class: "reasons" }, html("h1", {}, "The games that you saw"), ...rows);
}

/** @param {Show} show */
function present({ name, played, games, standings }) {
  const keys = "Space or a click goes on. ← or a click at the left edge goes back, and pauses a game. F fills the screen.";
  return new Presenter([
    titleCard("Planet Wars", name, `${count(standings.length, "bot")}, ${count(played, "game")}`, keys),
    ...games.map((game, i) => new Match(game, `Game ${i + 1} of ${games.length}`)),
    ...standingsSlides(standings),
    ...(games.length > 0 ? [reasonsSlide(games)] : []),
  ]);
}

await runPage(async () => void present(JSON.parse(await unpack())));
