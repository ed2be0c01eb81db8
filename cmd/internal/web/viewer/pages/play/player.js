import { Game } from "../game/game.js";
import { Refusal } from "../shared/session.js";
import { ask, Queue } from "./api.js";

/** @typedef {import("./api.js").Order} Order */

/** The human's side of the game: what they have picked and ordered, and all that they can do. */
export class Player {
  /**
   * @param {import("./api.js").View} view which must have a position
   * @param {{onChange: () => void, onPosition: (advanced: boolean) => void}} listener
   */
  constructor(view, listener) {
    this.listener = listener;
    this.queue = new Queue((error) => this.#recover(error), listener.onChange);
    this.view = view;
    this.game = new Game(this.position.recent);
    this.source = -1; // the planet that the next order leaves
    /** @type {{source: number, destination: number} | null} the route of the order that is being sized */
    this.route = null;
    /** @type {Order[] | null} the champion's */
    this.hint = null;
    this.moving = false; // whether a change of position has been asked for
    this.problem = "";
  }

  get position() {
    return /** @type {import("./api.js").Position} */ (this.view.position);
  }

  get outlook() {
    return this.position.outlook;
  }

  get seat() {
    return this.position.player;
  }

  /** The order that is being sized. */
  get order() {
    return this.outlook.orders.find((o) => o.source === this.route?.source && o.destination === this.route.destination);
  }

  /** @param {number} planet or -1 */
  canSendFrom(planet) {
    return planet >= 0 && !this.position.ending && this.outlook.planets[planet].owner === this.seat;
  }

  /**
   * The most ships that an order can have.
   * @param {Order} order
   */
  most(order) {
    return order.ships + this.outlook.planets[order.source].left;
  }

  /**
   * Takes a planet as the source or, if there is one already, as the target.
   * @param {number} planet or -1 for none
   */
  pick(planet) {
    this.#edit(() => {
      const { source, outlook } = this;
      if (source < 0 || planet < 0 || planet === source) {
        this.source = source < 0 && this.canSendFrom(planet) ? planet : -1;
        return outlook.orders;
      }
      this.source = -1;
      this.route = { source, destination: planet };
      return [...outlook.orders, { ...this.route, ships: outlook.routes[planet].ships }];
    });
  }

  /** @param {number} planet */
  pickSource(planet) {
    this.#edit(() => {
      this.source = this.canSendFrom(planet) ? planet : -1;
      return this.outlook.orders;
    });
  }

  /** @param {Order} order */
  choose(order) {
    this.route = order;
    this.listener.onChange();
  }

  /**
   * Sizes the chosen order, as far as its planet allows. A size of 0 cancels it.
   * @param {(order: Order & {needed: number}) => number} size
   */
  resize(size) {
    this.#edit(() => {
      const chosen = this.order;
      return this.outlook.orders.map((o) => (o === chosen ? { ...o, ships: Math.min(size(o), this.most(o)) } : o));
    });
  }

  /**
   * Sends every planet's spare ships to one.
   * @param {number} destination
   */
  gather(destination) {
    this.#edit(() => {
      this.source = -1;
      const spares = this.outlook.planets.map(({ spare }, source) => ({ source, destination, ships: spare }));
      return [...this.outlook.orders, ...spares.filter((o) => this.canSendFrom(o.source))];
    });
  }

  /** Asks for a hint or, if one is showing, takes it in place of the orders. */
  useHint() {
    this.queue.add(async () => {
      const { hint } = this;
      if (this.position.ending) return;
      if (hint) {
        this.hint = this.route = null;
        this.source = -1;
        await this.#plan(hint);
        return;
      }
      /** @type {number[][]} */
      const advice = await ask("hint", { version: this.view.version });
      this.hint = advice.map(([source, destination, ships]) => ({ source, destination, ships }));
    });
  }

  dismiss() {
    this.hint = null;
    this.pickSource(-1);
  }

  /** @param {"" | "news" | "end"} pace how many more turns to pass */
  endTurn(pace) {
    this.#move("turn", () => ({ orders: triples(this.outlook.orders), pace }));
  }

  /** @param {number} turn or 0 for the one on which orders were last given */
  undo(turn) {
    this.#move("undo", () => ({ turn }));
  }

  /** @param {number} rung */
  start(rung) {
    this.#move("start", () => ({ rung }));
  }

  /** @param {() => Order[]} change returns the orders, once all earlier input has been answered */
  #edit(change) {
    this.queue.add(async () => {
      if (!this.position.ending) await this.#plan(change());
    });
  }

  /** @param {Order[]} orders */
  async #plan(orders) {
    this.position.outlook = await ask("plan", { version: this.view.version, orders: triples(orders), source: this.source });
    this.problem = "";
  }

  /**
   * Changes the position, unless that is under way already.
   * @param {string} command
   * @param {() => object} fields
   */
  #move(command, fields) {
    if (this.moving) return;
    this.moving = true;
    this.queue.add(async () => {
      const view = await ask(command, { version: this.view.version, ...fields() });
      this.moving = false;
      this.problem = "";
      this.#show(view, command === "turn");
      if (this.source >= 0) await this.#plan(this.outlook.orders); // for its routes
    });
  }

  /**
   * @param {import("./api.js").View} view
   * @param {boolean} advanced whether it follows from the last by playing turns
   */
  #show(view, advanced) {
    this.view = view;
    this.game = new Game(this.position.recent);
    this.hint = this.route = null;
    if (!advanced || !this.canSendFrom(this.source)) this.source = -1; // The clock may end a turn in the middle of a drag.
    this.listener.onPosition(advanced);
  }

  /** @param {unknown} error */
  async #recover(error) {
    try {
      this.#show(await ask("view"), false);
      this.problem = `That was not done: ${error instanceof Refusal ? error.message : error}`;
    } catch {
      this.source = -1;
      this.problem = "The game's server has stopped. Run planetwars play again, which opens a new page.";
    }
    this.moving = false;
  }
}

/** @param {Order[]} orders */
function triples(orders) {
  return orders.map((o) => [o.source, o.destination, o.ships]);
}
