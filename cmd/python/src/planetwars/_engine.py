"""Requests to planetwars, through a connection that can be made again."""

import json
import operator
import os
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from ._connection import Connection, find_executable


class Reply(NamedTuple):
    fields: dict[str, Any]
    parts: list[memoryview]


class Engine:
    """A planetwars process with some settings. A copy has the settings alone."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        self._folder = os.getcwd()  # where relative paths lead, after a restart too
        self._connection: Connection | None = None
        self.map_count = 0
        self.start()

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_connection": None}

    @property
    def is_running(self) -> bool:
        return self._connection is not None and self._connection.is_open

    def start(self) -> None:
        """Start the process, unless it is running."""
        if self.is_running:
            return
        self._connection = Connection(find_executable(), self._folder)
        try:
            opened = self.ask("open", settings=self._settings)
            self.map_count = opened.fields.get("maps", 0)
        except BaseException:
            self.close()
            raise

    def ask(self, op: str, parts: Sequence[bytes] = (), **fields: Any) -> Reply:
        """Make a request. One that is refused raises ValueError, and has no effect."""
        self.start()
        assert self._connection is not None
        request = json.dumps({"op": op, **fields}, allow_nan=False).encode()
        head, *rest = self._connection.exchange([request, *parts])
        reply = Reply(json.loads(bytes(head)), rest)
        if "notes" in reply.fields:
            sys.stderr.write(reply.fields["notes"])
        if "error" in reply.fields:
            raise ValueError(reply.fields["error"])
        return reply

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()


def turn_limit(turns: int | None) -> int:
    """Return a limit as a request has it, where 0 stands for a map's own."""
    if turns is None:
        return 0
    if operator.index(turns) < 1:
        raise ValueError(f"turns must be 1 or more, not {turns}")
    return operator.index(turns)
