// The rules of Planet Wars, for looking ahead.

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

constexpr int NEUTRAL = 0;
constexpr int ME = 1;
constexpr int ENEMY = 2;

using Ships = std::int64_t;
using Forces = std::array<Ships, 3>;  // indexed by owner

struct Planet {
  int id;
  double x, y;
  int owner;
  Ships ships, growth;
};

struct Fleet {
  int owner;
  Ships ships;
  int source, destination, trip;
  int remaining;  // turns until it lands
};

struct Order {
  int source, destination;
  Ships ships;
};

struct State {
  std::vector<Planet> planets;  // indexed by id
  std::vector<Fleet> fleets;
};

struct Battle {
  int turn;
  Planet after;
};

// Returns the turns that a fleet takes between two planets.
inline int distance(const Planet& a, const Planet& b) {
  // volatile forbids a fused multiply-add, which rounds differently.
  const volatile double dx2 = (a.x - b.x) * (a.x - b.x);
  const volatile double dy2 = (a.y - b.y) * (a.y - b.y);
  return static_cast<int>(std::ceil(std::sqrt(dx2 + dy2)));
}

inline Fleet new_fleet(const Planet& source, const Planet& target, Ships ships) {
  const int trip = distance(source, target);
  return {source.owner, ships, source.id, target.id, trip, trip};
}

inline Planet grown(Planet planet, int turns) {
  if (planet.owner != NEUTRAL) planet.ships += planet.growth * turns;
  return planet;
}

// Returns a planet after ships land on it. The largest force wins, less the
// second largest. In a tie the planet does not change hands.
inline Planet fought(Planet planet, Forces forces) {
  forces[planet.owner] += planet.ships;
  Forces ranked = forces;
  std::sort(ranked.begin(), ranked.end());
  const Ships first = ranked[2];
  const Ships second = ranked[1];
  for (const int owner : {NEUTRAL, ME, ENEMY}) {
    if (forces[owner] > second) planet.owner = owner;
  }
  planet.ships = first - second;
  return planet;
}

// Returns each turn on which fleets land on a planet, and the planet after it.
inline std::vector<Battle> battles(Planet planet, const std::vector<Fleet>& fleets) {
  std::map<int, Forces> landings;
  for (const Fleet& fleet : fleets) {
    if (fleet.destination == planet.id) landings[fleet.remaining][fleet.owner] += fleet.ships;
  }
  std::vector<Battle> results;
  int reached = 0;
  for (const auto& [turn, forces] : landings) {
    planet = fought(grown(planet, turn - reached), forces);
    reached = turn;
    results.push_back({turn, planet});
  }
  return results;
}

// Returns a planet as it will be in some turns, if no more fleets are sent.
inline Planet future_of(const Planet& planet, const std::vector<Fleet>& fleets, int turns) {
  Battle last{0, planet};
  for (const Battle& battle : battles(planet, fleets)) {
    if (battle.turn <= turns) last = battle;
  }
  return grown(last.after, turns - last.turn);
}

// Returns the fewest ships that the owner of source must send now to have
// target once every fleet has landed: 0 if it will be theirs anyway.
inline Ships ships_needed(const Planet& source, const Planet& target, std::vector<Fleet> fleets) {
  Fleet& ours = fleets.emplace_back(new_fleet(source, target, 0));
  while (true) {
    const std::vector<Battle> results = battles(target, fleets);
    if (results.back().after.owner == source.owner) return ours.ships;
    // No battle changes sides until the extra ships match its survivors.
    Ships fewest = std::numeric_limits<Ships>::max();
    for (const Battle& battle : results) {
      if (battle.turn >= ours.trip) fewest = std::min(fewest, battle.after.ships);
    }
    ours.ships += std::max<Ships>(1, fewest);
  }
}

// Changes a state by sending a fleet, so that forecasts count it.
inline void launch_fleet(State& state, const Order& order) {
  Planet& source = state.planets.at(order.source);
  const Planet& target = state.planets.at(order.destination);
  if (source.owner == NEUTRAL || order.ships < 0 || order.ships > source.ships) {
    throw std::invalid_argument("planet " + std::to_string(source.id) + " cannot send " +
                                std::to_string(order.ships) + " ships");
  }
  if (order.ships == 0 || source.id == target.id) return;
  source.ships -= order.ships;
  state.fleets.push_back(new_fleet(source, target, order.ships));
}

// Returns the state a turn later, given the orders of both players.
inline State step(State state, const std::vector<Order>& orders) {
  for (const Order& order : orders) launch_fleet(state, order);
  State next;
  for (const Planet& planet : state.planets) {
    next.planets.push_back(future_of(planet, state.fleets, 1));
  }
  for (Fleet fleet : state.fleets) {
    fleet.remaining--;
    if (fleet.remaining > 0) next.fleets.push_back(fleet);
  }
  return next;
}
