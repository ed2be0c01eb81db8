// Prints what the model says of each state. See starters_model_test.go.

#include <cmath>
#include <future>
#include <iostream>
#include <vector>

#include "model.h"
#include "notes.h"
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

// See starters_notes_test.go.
vector<Order> annotate(const State&) {
  const string text = getenv("TEXT");
  notes::arrow(0, 1, text);
  notes::label(0, text);
  notes::Node root;
  root.kind = "max";
  for (const double value : {0.1 + 0.2, -1e21, HUGE_VAL, -HUGE_VAL, nan("")}) {
    notes::number(text, value);
    root.add(text, {{0, 1, 2}, {1, 0, 3}}).value = value;
  }
  notes::Node& wide = root.add("wide");
  wide.kind = "min";
  for (int i = 0; i < 5000; i++) wide.add("").cut = true;
  notes::tree(root);
  return {};
}

int main() {
  if (getenv("TEXT")) {
    play(annotate);
    return 0;
  }
  print_line("hundredths", {lround(100 * param("X", 7))});
  play(describe);
}
