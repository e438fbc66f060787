"""The memory that bodies and unread answers take up in one worker."""

from starlette.types import Scope

from featroll.api.http import ServerBusy
from featroll.core.limits import KIB, MIB

SMALL = 64 * KIB  # a request that holds no more costs about as much as its connection, and is not counted
_LARGE = 2 * MIB  # requests that hold more leave a quarter of the room to those that hold less
_SHARE = "featroll.room"  # the key, in a request's scope, of its room and what it holds there


class Room:
    def __init__(self, size: int) -> None:
        self.held = 0
        self._size = size

    def hold(self, scope: Scope, size: int, *, insist: bool = False) -> None:
        """Count a request as `size` bytes from now on. Raises ServerBusy, unless no other holds any."""
        if size <= SMALL and _SHARE not in scope:
            return
        before = scope.get(_SHARE, (self, 0))[1]
        others, most = self.held - before, self._size if size <= _LARGE else self._size * 3 // 4
        if size > before and others and others + size > most and not insist:
            raise self.refusal()
        self.held, scope[_SHARE] = others + size, (self, size)

    @property
    def overfull(self) -> bool:
        return self.held > self._size

    def refusal(self) -> ServerBusy:
        return ServerBusy("Other large requests have filled the server (FEATROLL_MAX_BYTES_IN_FLIGHT).")


def leave_room(scope: Scope) -> None:
    if share := scope.pop(_SHARE, None):
        share[0].held -= share[1]
