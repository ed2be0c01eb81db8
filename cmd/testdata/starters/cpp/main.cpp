// Prints what the model says of each state. See starters_model_test.go.

#include <cmath>
#include <future>
#include <iostream>
#include <vector>

#include "model.h"
#include "protocol.h"

using namespace std;  // as many bots do, so the model's names must not clash with it

constexpr int HORIZON = 12;

void print_line(const char* kind, const vector<Ships>& numbers) {
  cout << kind;
  for (const Ships number : numbers) cout << ' ' << number;
  cout << '\n';
}

vector<Order> describe(const State& given) {
  State state{given.planets, {}};
  vector<Order> orders;
  for (const Fleet& f : given.fleets) {
    if (f.remaining < f.trip) {
      state.fleets.push_back(f);
    } else {
      orders.push_back({f.source, f.destination, f.ships});
    }
  }
  const State after = step(state, orders);
  for (const Planet& p : after.planets) print_line("planet", {p.id, p.owner, p.ships});
  for (const Fleet& f : after.fleets) {
    print_line("fleet", {f.owner, f.ships, f.source, f.destination, f.trip, f.remaining});
  }
  for (const Planet& p : state.planets) {
    for (int turns = 0; turns <= HORIZON; turns++) {
      const Planet later = future_of(p, state.fleets, turns);
      print_line("future", {p.id, turns, later.owner, later.ships});
    }
    for (const Planet& target : state.planets) {
      if (p.owner == NEUTRAL || target.id == p.id) continue;
      print_line("needed", {p.id, target.id, ships_needed(p, target, state.fleets)});
    }
  }
  return {};
}

int main() {
  print_line("hundredths", {lround(100 * param("X", 7))});
  play(describe);
}
