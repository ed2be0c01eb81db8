// What the server says, and the queue in which the page asks it.

import { request } from "../shared/session.js";

/**
 * @typedef {object} View
 * @property {number} version of the position; the server refuses a command that has another
 * @property {string} map
 * @property {{name: string, summary: string, beaten: boolean}[]} opponents a ladder, if there are several
 * @property {Position | null} position null until a rung is chosen
 */

/**
 * @typedef {object} Position
 * @property {number} rung which of the opponents is playing
 * @property {number} player the human's seat
 * @property {number} turns so many are complete
 * @property {number} limit
 * @property {import("../game/game.js").GameData} recent the turns since the human last ended one; its last frame is now
 * @property {Outlook} outlook
 * @property {Ending | null} ending
 */

/**
 * @typedef {object} Outlook where the orders that are not yet sent lead, if nobody gives another
 * @property {(Order & {needed: number})[]} orders each with the size that has its target, given the others
 * @property {Prospect[]} planets
 * @property {{needed: number, ships: number}[]} routes from the source to each planet: how many more ships have it, and how many to send
 */

/**
 * @typedef {object} Prospect
 * @property {number} owner
 * @property {number} left its ships, less those ordered away
 * @property {number} spare those that it can send without falling
 * @property {{turns: number, owner: number, ships: number}[]} landings the planet after each battle
 */

/**
 * @typedef {object} Ending
 * @property {number} winner or 0
 * @property {string} headline
 * @property {string} forfeit the explanation of any
 * @property {string} file the replay's
 * @property {string} unsaved why there is no such file
 */

/** @typedef {{source: number, destination: number, ships: number}} Order */

/**
 * Returns the server's answer to a question or, with a body, to a command.
 * @param {string} name
 * @param {object} [body]
 */
export async function ask(name, body) {
  const response = await request(`api/${name}`, body && { method: "POST", body: JSON.stringify(body) });
  return response.json();
}

/** Runs tasks one after another, so that quick input loses nothing. A failure drops those that wait. */
export class Queue {
  /**
   * @param {(error: unknown) => Promise<void>} onFailure
   * @param {() => void} onChange
   */
  constructor(onFailure, onChange) {
    this.onFailure = onFailure;
    this.onChange = onChange;
    /** @type {(() => Promise<void>)[]} the first is running */
    this.tasks = [];
  }

  get busy() {
    return this.tasks.length > 0;
  }

  /** @param {() => Promise<void>} task */
  add(task) {
    if (this.tasks.push(task) === 1) void this.#run();
  }

  async #run() {
    while (this.busy) {
      try {
        const running = this.tasks[0]();
        this.onChange();
        await running;
        this.tasks.shift();
      } catch (error) {
        await this.onFailure(error);
        this.tasks = [];
      }
    }
    this.onChange();
  }
}
