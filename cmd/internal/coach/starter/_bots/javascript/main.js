// A Planet Wars bot. Change chooseOrders; model.js helps it to look ahead.
//
// Stdout is for orders only. Print anything else with console.error: it is
// kept in the replay, turn by turn, as is what notes.js draws on the board.

/** @import { Order, Planet, State } from "./model.js" */
import { ME, distance, launch, shipsNeeded } from "./model.js";
import * as notes from "./notes.js";
import { param, play } from "./protocol.js";

/** Each game gets a new Bot, so keep what it remembers in fields, not in globals. */
class Bot {
  // `planetwars tune` can find better values for these.
  reserve = param("RESERVE", 10); // ships that stay at home
  reach = param("REACH", 9); // the longest trip, in turns

  /**
   * The order that buys the most growth for its ships and time.
   * @param {State} state
   * @param {Planet} source
   * @returns {Order | null}
   */
  bestOrder(state, source) {
    const spare = source.ships - Math.max(this.reserve, 0);
    let best = null;
    let bestAppeal = 0;
    let cheapest = null; // of those that it cannot yet afford
    for (const target of state.planets) {
      if (target.owner === ME) continue;
      const trip = distance(source, target);
      if (trip > this.reach) continue;
      const ships = shipsNeeded(source, target, state.fleets);
      const appeal = target.growth / (ships + 5 * trip);
      if (ships > 0 && ships <= spare && appeal > bestAppeal) {
        best = { source: source.id, destination: target.id, ships };
        bestAppeal = appeal;
      }
      if (ships > spare && (!cheapest || ships < cheapest.ships)) {
        cheapest = { source: source.id, destination: target.id, ships };
      }
    }
    const shown = best ?? cheapest;
    if (shown) notes.arrow(shown.source, shown.destination, `needs ${shown.ships}`);
    return best;
  }

  /**
   * Has each of our planets give its best order.
   * @param {State} state
   * @returns {Order[]}
   */
  chooseOrders(state) {
    const orders = [];
    for (const source of state.planets) {
      if (source.owner !== ME || source.ships <= this.reserve) continue;
      const order = this.bestOrder(state, source);
      if (order) {
        launch(state, order); // so that the next planet knows of this fleet
        orders.push(order);
      }
    }
    return orders;
  }
}

await play(() => new Bot());
