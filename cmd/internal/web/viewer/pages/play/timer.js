import { byId, fill, html } from "../shared/dom.js";

/** The clock of a timed game. The address keeps its setting, and it waits for the first turn to be ended by hand. */
export class Timer {
  /**
   * @param {() => void} onExpiry
   * @param {() => void} onChange
   */
  constructor(onExpiry, onChange) {
    this.onExpiry = onExpiry;
    this.onChange = onChange;
    const asked = Number(new URLSearchParams(location.hash.slice(1)).get("clock"));
    this.seconds = asked > 0 && Number.isFinite(asked) ? asked : 0; // for a turn, or 0 for no limit
    this.running = false;
    this.ticker = 0;

    const select = /** @type {HTMLSelectElement} */ (byId("clock"));
    const choices = new Set([0, ...[30, 10, 5, 2, 1, this.seconds].sort((a, b) => b - a)]);
    fill(select, [...choices].map((s) => html("option", { value: String(s) }, s ? `${s} s a turn` : "Turn by turn")));
    select.value = String(this.seconds);
    select.addEventListener("change", () => {
      this.seconds = Number(select.value);
      history.replaceState(null, "", this.seconds ? `#clock=${this.seconds}` : location.pathname);
      this.stop();
    });
    document.addEventListener("visibilitychange", () => this.stop());
  }

  /** Sets the clock going from the next turn. */
  endTurn() {
    this.#clear();
    this.running = this.seconds > 0;
  }

  /** Gives a turn its full time, unless the clock has been stopped. */
  startTurn() {
    this.#clear();
    if (!this.running) return;
    const began = performance.now();
    const tick = () => {
      const used = (performance.now() - began) / 1000;
      if (used >= this.seconds) this.onExpiry();
      else show(used / this.seconds, ` (${Math.ceil(this.seconds - used)})`);
    };
    this.ticker = window.setInterval(tick, 50);
    tick();
  }

  stop() {
    this.#clear();
    this.running = false;
    this.onChange();
  }

  #clear() {
    clearInterval(this.ticker);
    show(0, "");
  }
}

/**
 * @param {number} share of the time that is used
 * @param {string} countdown
 */
function show(share, countdown) {
  byId("end").style.setProperty("--used", `${100 * share}%`);
  byId("countdown").textContent = countdown;
}
