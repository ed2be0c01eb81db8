"""One `planetwars simulate` process, and the framing of its messages.

The Go package cmd/internal/research/simulate describes the protocol.
"""

import contextlib
import io
import os
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import weakref
from collections.abc import Sequence
from typing import IO, cast

PROTOCOL = 2

_GREETING = f"planetwars simulate {PROTOCOL}\n".encode()
_SECONDS_TO_GREET = 30.0
_SECONDS_TO_STOP = 10.0
_INSTALL = (
    'Run "go install ./cmd/..." in the checkout that this package came from, and put '
    "Go's bin folder on PATH or name the program in PLANETWARS_EXECUTABLE."
)


class EngineError(RuntimeError):
    """The planetwars program is missing, is of another version, or has stopped."""


def find_executable() -> str:
    """Return the absolute path of the planetwars program."""
    named = os.environ.get("PLANETWARS_EXECUTABLE")
    path = shutil.which(named or "planetwars")
    if path is not None:
        return os.path.abspath(path)
    if named:
        raise EngineError(f"PLANETWARS_EXECUTABLE is {named!r}, which is not a program")
    raise EngineError(f"planetwars is not on PATH. {_INSTALL}")


class _Scratch(threading.local):
    """Memory for a thread's replies. Fresh pages would cost more than the games do."""

    def __init__(self) -> None:
        self._memory = bytearray()

    def take(self, size: int) -> memoryview:
        if len(self._memory) < size:
            self._memory = bytearray(size + size // 4)
        return memoryview(self._memory)[:size]


class Connection:
    """A process that ends when this is closed or collected, or the interpreter ends.

    The process stops at the end of its input, so even `kill -9` leaves nothing behind.
    """

    def __init__(self, executable: str, folder: str) -> None:
        self._stderr = tempfile.TemporaryFile()  # a file never fills up, as a pipe does
        try:
            self._process = _spawn(executable, folder, self._stderr)
        except OSError as error:
            self._stderr.close()
            raise EngineError(f"cannot start {executable}: {error}") from error
        self._requests = cast(io.FileIO, self._process.stdin)
        self._replies = cast(io.FileIO, self._process.stdout)
        self._narrow_pipes = {self._requests, self._replies}
        self._lock = threading.Lock()
        self._finalizer = weakref.finalize(self, _release, self._process, self._stderr)
        _connections.add(self)
        try:
            self._await_greeting(executable)
        except BaseException:
            self.close()
            raise

    @property
    def is_open(self) -> bool:
        return self._finalizer.alive

    def close(self) -> None:
        self._finalizer()

    def exchange(self, parts: Sequence[bytes]) -> list[memoryview]:
        """Send a message, and return the reply, which this thread's next overwrites.

        Any exception closes the connection.
        """
        with self._lock:
            try:
                self._send(parts)
                return self._receive()
            except (OSError, EOFError):
                raise EngineError(f"planetwars stopped {self._last_words()}") from None
            except BaseException:  # such as Ctrl-C, which may leave half a message
                self.close()
                raise

    def _await_greeting(self, executable: str) -> None:
        impatience = threading.Timer(_SECONDS_TO_GREET, _kill, [self._process])
        impatience.start()
        try:
            greeting = self._replies.readline(len(_GREETING))
        finally:
            impatience.cancel()
            impatience.join()
        if greeting != _GREETING:
            raise EngineError(
                f"{executable} does not speak this package's protocol, version "
                f"{PROTOCOL}. {_INSTALL}\nIt stopped {self._last_words()}"
            )

    def _send(self, parts: Sequence[bytes]) -> None:
        head = struct.pack(f"<{len(parts) + 1}I", len(parts), *map(len, parts))
        unsent = memoryview(b"".join([head, *parts]))
        self._make_room(self._requests, len(unsent))
        while unsent:
            sent = self._requests.write(unsent)
            unsent = unsent[sent:]

    def _receive(self) -> list[memoryview]:
        (count,) = struct.unpack("<I", self._read(4))
        lengths = struct.unpack(f"<{count}I", self._read(4 * count))
        rest = self._read(sum(lengths))
        self._make_room(self._replies, len(rest))
        parts = []
        for length in lengths:
            parts.append(rest[:length])
            rest = rest[length:]
        return parts

    def _read(self, size: int) -> memoryview:
        whole = unread = _scratch.take(size)
        while unread:
            count = self._replies.readinto(unread)
            if not count:
                raise EOFError
            unread = unread[count:]
        return whole

    def _make_room(self, pipe: io.FileIO, size: int) -> None:
        """Let large messages through in one piece, so that neither end waits midway."""
        usual_room, most_room = 1 << 16, 1 << 20
        if sys.platform == "linux" and size > usual_room and pipe in self._narrow_pipes:
            import fcntl

            self._narrow_pipes.remove(pipe)
            with contextlib.suppress(OSError):  # a user's pipes have a quota
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, most_room)

    def _last_words(self) -> str:
        """Close the connection, and say how the process ended."""
        status = _stop(self._process)
        self._stderr.seek(0)
        said = self._stderr.read(4096).decode(errors="replace").strip()
        self.close()
        how = f"on signal {-status}" if status < 0 else f"with exit status {status}"
        return f"{how}: {said}" if said else how

    def _disown(self) -> None:
        """Leave the process to the parent of a fork, and do not keep it alive."""
        if self._finalizer.detach():
            self._requests.close()
            self._replies.close()
            self._stderr.close()
            self._process.returncode = 0  # it is not ours to wait for


def _spawn(
    executable: str, folder: str, stderr: IO[bytes]
) -> "subprocess.Popen[bytes]":
    # In a group of its own, it outlasts a Ctrl-C that the interpreter survives.
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [executable, "simulate", "--protocol", str(PROTOCOL)],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        cwd=folder,
        start_new_session=True,
        creationflags=flags,
    )


def _stop(process: "subprocess.Popen[bytes]") -> int:
    """Give the process time to stop its opponents, and return its exit status."""
    for pipe in (process.stdin, process.stdout):
        if pipe is not None:
            pipe.close()
    try:
        return process.wait(_SECONDS_TO_STOP)
    except subprocess.TimeoutExpired:
        _kill(process)
        return process.wait()


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """Kill the process and, as it may be a wrapper script, the rest of its group."""
    if sys.platform == "win32":
        process.kill()
    else:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def _release(process: "subprocess.Popen[bytes]", stderr: IO[bytes]) -> None:
    _stop(process)
    stderr.close()


def _disown_all() -> None:
    for connection in list(_connections):
        connection._disown()


_scratch = _Scratch()
_connections: "weakref.WeakSet[Connection]" = weakref.WeakSet()

if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_all)
