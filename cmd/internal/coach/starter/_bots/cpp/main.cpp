// A Planet Wars bot. Change choose_orders; model.h helps it to look ahead.
//
// Stdout is for orders only. Print anything else on std::cerr: it is kept in
// the replay, turn by turn, as is what notes.h draws on the board.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "model.h"
#include "notes.h"
#include "protocol.h"

// `planetwars tune` can find better values for these.
const double RESERVE = param("RESERVE", 10);  // ships that stay at home
const double REACH = param("REACH", 9);       // the longest trip, in turns

// Returns the order that buys the most growth for its ships and time.
std::optional<Order> best_order(const State& state, const Planet& source) {
  const double spare = source.ships - std::max(RESERVE, 0.0);
  std::optional<Order> best;
  double best_appeal = 0;
  std::optional<Order> cheapest;  // of those that it cannot yet afford
  for (const Planet& target : state.planets) {
    if (target.owner == ME) continue;
    const int trip = distance(source, target);
    if (trip > REACH) continue;
    const Ships ships = ships_needed(source, target, state.fleets);
    const double appeal = static_cast<double>(target.growth) / (ships + 5 * trip);
    if (ships > 0 && ships <= spare && appeal > best_appeal) {
      best = Order{source.id, target.id, ships};
      best_appeal = appeal;
    }
    if (ships > spare && (!cheapest || ships < cheapest->ships)) {
      cheapest = Order{source.id, target.id, ships};
    }
  }
  if (const std::optional<Order> shown = best ? best : cheapest) {
    notes::arrow(shown->source, shown->destination, "needs " + std::to_string(shown->ships));
  }
  return best;
}

// Has each of our planets give its best order.
std::vector<Order> choose_orders(State state) {
  std::vector<Order> orders;
  for (const Planet& source : state.planets) {
    if (source.owner != ME || source.ships <= RESERVE) continue;
    if (const std::optional<Order> order = best_order(state, source)) {
      launch_fleet(state, *order);  // so that the next planet knows of this fleet
      orders.push_back(*order);
    }
  }
  return orders;
}

int main() { play(choose_orders); }
