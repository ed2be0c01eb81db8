// How the bot hears from planetwars: its parameters, and each turn's state.

#pragma once

#include <cstdlib>
#include <fstream>
#include <functional>
#include <iostream>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#ifdef __linux__
#include <unistd.h>
#endif

#include "model.h"
#include "notes.h"

// Returns a stream that reads numbers alike in any locale.
inline std::istringstream fields_of(const std::string& text) {
  std::istringstream fields(text);
  fields.imbue(std::locale::classic());
  return fields;
}

// Returns the number in PLANETWARS_PARAM_<name>, or fallback if that is not set.
inline double param(const std::string& name, double fallback) {
  const std::string variable = "PLANETWARS_PARAM_" + name;
  const char* setting = std::getenv(variable.c_str());
  if (setting == nullptr) return fallback;
  const std::string text = setting;
  const bool plain = text.find_first_not_of("-.0123456789") == std::string::npos;
  std::istringstream fields = fields_of(text);
  double value = 0;
  fields >> value;
  if (!plain || fields.fail() || !fields.eof()) {
    std::cerr << variable << " is \"" << text << "\", not a number such as 12, -3 or 1.25\n";
    std::exit(1);
  }
  return value;
}

// Runs the program again in this process, with another game's variables, so that
// its globals are new. Where it cannot, the bot exits and is started afresh.
inline void start_over([[maybe_unused]] std::istream& variables) {
#ifdef __linux__
  for (std::string name, value; std::getline(variables >> std::ws, name, '=') >> value;) {
    setenv(name.c_str(), value.c_str(), 1);
  }
  std::ifstream command("/proc/self/cmdline");
  std::vector<std::string> words;
  for (std::string word; std::getline(command, word, '\0');) words.push_back(word);
  command.close();
  std::vector<char*> args;
  for (std::string& word : words) args.push_back(word.data());
  args.push_back(nullptr);
  std::cout << "ready" << std::endl;
  execv("/proc/self/exe", args.data());
#endif
  std::_Exit(0);
}

// This is the place for a breakpoint that waits for the chosen turn.
inline void stop_for_debugger() {}

// Answers each state on stdin with orders on stdout, until the input ends.
inline void play(const std::function<std::vector<Order>(State)>& choose_orders) {
  // `planetwars debug` gives the game in a file, and leaves stdin to the debugger.
  const char* recording = std::getenv("PLANETWARS_DEBUG_INPUT");
  const char* chosen_turn = std::getenv("PLANETWARS_DEBUG_TURN");
  std::ifstream file;
  if (recording) file.open(recording);
  if (!file) throw std::runtime_error(std::string("cannot open ") + recording);
  State state;
  int turn = 0;
  for (std::string line; std::getline(recording ? file : std::cin, line);) {
    std::istringstream fields = fields_of(line);
    std::string kind;
    fields >> kind;
    if (kind == "P") {
      Planet p{};
      p.id = static_cast<int>(state.planets.size());
      fields >> p.x >> p.y >> p.owner >> p.ships >> p.growth;
      state.planets.push_back(p);
    } else if (kind == "F") {
      Fleet f{};
      fields >> f.owner >> f.ships >> f.source >> f.destination >> f.trip >> f.remaining;
      state.fleets.push_back(f);
    } else if (kind == "go") {
      notes::begin_turn(++turn);
      if (chosen_turn && std::atoi(chosen_turn) == turn) stop_for_debugger();
      const std::vector<Order> orders = choose_orders(state);
      if (!recording) notes::write();
      for (const Order& order : orders) {
        std::cout << order.source << ' ' << order.destination << ' ' << order.ships << '\n';
      }
      std::cout << "go" << std::endl;
      state = State{};
    } else if (kind == "newgame") {
      start_over(fields);
    }
  }
}
