"""The end of an episode."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


class ForfeitWarning(UserWarning):
    """An episode ended in a forfeit, so its reward says nothing of how it went."""


@dataclass(frozen=True)
class Result:
    """How an episode ended. In each pair, player 1 comes first."""

    map: str
    bots: tuple[str, str]
    winner: int
    """1 or 2, or 0 in a draw."""
    reason: str
    """One of "elimination", "turn_limit" and "forfeit"."""
    turns: int
    ships: tuple[int, int]
    hash: str
    """Of the map and every fleet launched, as `playgame --json` gives it."""
    forfeit: str
    """Who forfeited and why, with the bot's last words; or "" if nobody did."""


def read_result(fields: dict[str, Any], forfeit: str) -> Result:
    return Result(
        map=fields["map"],
        bots=tuple(fields["bots"]),
        winner=fields["winner"],
        reason=fields["reason"],
        turns=fields["turns"],
        ships=tuple(fields["ships"]),
        hash=fields["hash"],
        forfeit=forfeit.rstrip(),
    )


def reward(result: Result, player: int) -> float:
    if result.winner == 0:
        return 0.0
    return 1.0 if result.winner == player else -1.0


def warn_of_forfeits(results: Iterable[Result]) -> None:
    for result in results:
        if result.forfeit:
            warnings.warn(result.forfeit, ForfeitWarning, stacklevel=3)
