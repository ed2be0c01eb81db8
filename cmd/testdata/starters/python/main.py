"""Prints what the model says of each state. See starters_model_test.go."""

import math
import os

import notes
from model import NEUTRAL, Order, State, future, ships_needed, step
from protocol import param, play

HORIZON = 12


def describe(given: State) -> list[Order]:
    state = State(given.planets, [f for f in given.fleets if f.remaining < f.trip])
    waiting = [f for f in given.fleets if f.remaining == f.trip]
    after = step(state, [Order(f.source, f.destination, f.ships) for f in waiting])
    for p in after.planets:
        print("planet", p.id, p.owner, p.ships)
    for f in after.fleets:
        print("fleet", *f)
    for p in state.planets:
        for turns in range(HORIZON + 1):
            later = future(p, state.fleets, turns)
            print("future", p.id, turns, later.owner, later.ships)
        for target in state.planets:
            if p.owner != NEUTRAL and target.id != p.id:
                print("needed", p.id, target.id, ships_needed(p, target, state.fleets))
    return []


def annotate(_: State) -> list[Order]:
    """See starters_notes_test.go."""
    text = os.environ["TEXT"]
    notes.arrow(0, 1, text)
    notes.label(0, text)
    root = notes.Node()
    root.kind = "max"
    for value in [0.1 + 0.2, -1e21, math.inf, -math.inf, math.nan]:
        notes.number(text, value)
        root.add(text, [Order(0, 1, 2), Order(1, 0, 3)]).value = value
    wide = root.add("wide")
    wide.kind = "min"
    for _i in range(5000):
        wide.add("").cut = True
    notes.tree(root)
    return []


if "TEXT" not in os.environ:
    print("hundredths", round(100 * param("X", 7)))
play(annotate if "TEXT" in os.environ else describe)
