// Shows what the bot thinks, in the viewer and in `planetwars ask --explain`.

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <list>
#include <locale>
#include <sstream>
#include <string>
#include <vector>

#include "model.h"

namespace notes {

// A move in a search, with all that was searched after it.
struct Node {
  std::string label;
  std::vector<Order> orders;
  double value = 0;           // the worth to the bot
  std::string kind = "leaf";  // or the "max", "min" or "mean" of its children
  bool cut = false;           // the search left this move out
  std::list<Node> children;

  // Returns a new child.
  Node& add(const std::string& text, const std::vector<Order>& move = {}) {
    Node& child = children.emplace_back();
    child.label = text;
    child.orders = move;
    return child;
  }
};

namespace detail {

inline std::ostringstream lines;
inline int turn = 0;

inline std::string quote(const std::string& text) {
  const char* const hex = "0123456789abcdef";
  std::string quoted = "\"";
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\') {
      quoted += {'\\', 'u', '0', '0', hex[c / 16], hex[c % 16]};
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

inline void append(const Node& node) {
  const bool is_nan = std::isnan(node.value);  // JSON has neither that nor infinity
  lines << R"({"label":)" << quote(is_nan ? node.label + " (NaN)" : node.label)
        << R"(,"value":)" << (is_nan ? 0 : std::clamp(node.value, -1e308, 1e308))
        << R"(,"kind":)" << quote(node.kind) << R"(,"cut":)" << (node.cut ? "true" : "false")
        << R"(,"orders":[)";
  for (const Order& o : node.orders) {
    if (&o != &node.orders.front()) lines << ',';
    lines << '[' << o.source << ',' << o.destination << ',' << o.ships << ']';
  }
  lines << R"(],"children":[)";
  for (const Node& child : node.children) {
    if (&child != &node.children.front()) lines << ',';
    append(child);
  }
  lines << "]}";
}

}  // namespace detail

// Draws an arrow between two planets.
inline void arrow(int source, int destination, const std::string& text = "") {
  detail::lines << R"(@note {"arrow":[)" << source << ',' << destination << R"(],"label":)"
                << detail::quote(text) << "}\n";
}

// Writes beside a planet.
inline void label(int planet, const std::string& text) {
  detail::lines << R"(@note {"planet":)" << planet << R"(,"label":)" << detail::quote(text) << "}\n";
}

// Adds this turn's point to a chart, unless it is infinite or NaN.
inline void number(const std::string& name, double value) {
  if (!std::isfinite(value)) return;
  detail::lines << R"(@note {"numbers":{)" << detail::quote(name) << ':' << value << "}}\n";
}

// Reports whether somebody wants this turn's tree.
inline bool wants_tree() {
  const char* wanted = std::getenv("PLANETWARS_EXPLAIN");
  return wanted != nullptr && std::atoi(wanted) == detail::turn;
}

// Shows a search, if somebody wants it.
inline void tree(const Node& root) {
  if (!wants_tree()) return;
  detail::lines << R"(@note {"tree":)";
  detail::append(root);
  detail::lines << "}\n";
}

inline void begin_turn(int turn) {
  detail::turn = turn;
  detail::lines.str("");
  detail::lines.imbue(std::locale::classic());
  detail::lines.precision(17);  // so that no two values are taken for one
}

// Writes the turn's notes, all at once.
inline void write() { std::cerr << detail::lines.str(); }

}  // namespace notes
