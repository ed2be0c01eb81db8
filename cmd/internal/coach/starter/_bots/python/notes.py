"""Shows what the bot thinks, in the viewer and in `planetwars ask --explain`."""

import math
import os
import sys
from typing import Iterable

from model import Order

_lines: list[str] = []
_turn = 0
_ESCAPES = {code: f"\\u{code:04x}" for code in [*range(32), *b'"\\']}


def arrow(source: int, destination: int, text: str = "") -> None:
    """Draw an arrow between two planets."""
    _add(f'"arrow":[{source},{destination}],"label":{_quote(text)}')


def label(planet: int, text: str) -> None:
    """Write beside a planet."""
    _add(f'"planet":{planet},"label":{_quote(text)}')


def number(name: str, value: float) -> None:
    """Add this turn's point to a chart, unless it is infinite or NaN."""
    if math.isfinite(value):
        _add(f'"numbers":{{{_quote(name)}:{float(value)}}}')


class Node:
    """A move in a search, with all that was searched after it."""

    def __init__(self, text: str = "", orders: Iterable[Order] = ()) -> None:
        self.label = text
        self.orders = list(orders)
        self.value = 0.0  # the worth to the bot
        self.kind = "leaf"  # or the "max", "min" or "mean" of its children
        self.cut = False  # the search left this move out
        self.children: list[Node] = []

    def add(self, text: str, orders: Iterable[Order] = ()) -> "Node":
        """Return a new child."""
        self.children.append(Node(text, orders))
        return self.children[-1]


def wants_tree() -> bool:
    """Report whether somebody wants this turn's tree."""
    return os.environ.get("PLANETWARS_EXPLAIN") == str(_turn)


def tree(root: Node) -> None:
    """Show a search, if somebody wants it."""
    if wants_tree():
        _add(f'"tree":{_json(root)}')


def begin_turn(turn: int) -> None:
    global _turn
    _turn = turn
    _lines.clear()


def write() -> None:
    """Write the turn's notes, all at once."""
    if _lines:
        sys.stderr.write("".join(_lines))
        sys.stderr.flush()


def _add(fields: str) -> None:
    _lines.append(f"@note {{{fields}}}\n")


def _quote(text: str) -> str:
    """Return a JSON string. Importing json would slow the bot's start."""
    return f'"{str(text).translate(_ESCAPES)}"'


def _json(node: Node) -> str:
    text, value = node.label, max(-1e308, min(float(node.value), 1e308))
    if math.isnan(node.value):  # JSON has neither that nor infinity
        text, value = f"{text} (NaN)", 0
    orders = ",".join(f"[{o[0]},{o[1]},{o[2]}]" for o in node.orders)
    return (
        f'{{"label":{_quote(text)},"orders":[{orders}],"value":{value},'
        f'"kind":{_quote(node.kind)},"cut":{"true" if node.cut else "false"},'
        f'"children":[{",".join(map(_json, node.children))}]}}'
    )
