"""Keeping account of what a running program uses."""

import time

from mazekit.execution.limits import Limits, Outcome, exceeded
from mazekit.execution.supervisor_pool import SupervisorClient

_TICK = 0.02
_LONGEST_TICK = 0.1  # a longer gap means that we were held up, and says nothing of the program


class Meter:
    """Samples a program each tick. Its time is processor time plus the ticks it slept through."""

    def __init__(self, warden: SupervisorClient, limits: Limits, own_processes: int) -> None:
        self._warden, self._limits, self._own_processes = warden, limits, own_processes
        self._last_tick = time.monotonic()
        self._elapsed = self._tick = 0.0
        self.computing = self.sleeping = 0.0
        self.memory = self._processes = self.output = 0

    def until_tick(self) -> float:
        return max(0.0, self._last_tick + _TICK - time.monotonic())

    def sample(self) -> bool:
        """Take a reading, and say whether the program was asleep."""
        computing, memory, processes, is_busy = self._warden.ask("census")
        self.note(computing, memory)
        self._processes = processes - self._own_processes
        now = time.monotonic()
        self._tick, self._last_tick = min(now - self._last_tick, _LONGEST_TICK), now
        self._elapsed += self._tick
        return not is_busy

    def charge_sleep(self) -> None:
        self.sleeping += self._tick

    def note(self, computing: float, memory: int) -> None:
        self.computing, self.memory = max(self.computing, computing), max(self.memory, memory)

    @property
    def seconds(self) -> float:
        return self.computing + self.sleeping

    def breach(self) -> Outcome | None:
        if self._processes > self._limits.processes:
            return Outcome.PROCESS_LIMIT
        if self._elapsed > 60 + 30 * self._limits.seconds:  # stuck, though it never seems asleep
            return Outcome.TIME_LIMIT
        return exceeded(self._limits, self.seconds, self.memory, self.output)
