"""Sample entrants. Each that misbehaves ends by itself within a minute."""

from tests.execution.processes import DAEMON

# The example's search, so that an entrant can solve the maze before or after it misbehaves.
SOLVE = "from example import explore\nfrom maze import Maze\nmaze = Maze()\nroute = explore(maze)\n"

# name: (the reason that it earns, its source)
MISBEHAVING = {
    "hangs": ("time_limit", "import time; time.sleep(50)"),
    "spins": ("time_limit", "import time\nwhile time.process_time() < 50: pass"),
    "never_flushes": ("time_limit", "import signal; signal.alarm(50); open(0).read()"),
    "crashes": ("crash", SOLVE + "1 / 0"),
    "hoards": ("memory_limit", "hoard = b'x' * 300_000_000"),
    "floods_prints": ("output_limit", SOLVE + "for _ in range(10**5): print('x' * 999)"),
    "floods_a_line": ("output_limit", "for _ in range(10**5): print('x' * 999, end='')"),
    "floods_calls": ("call_limit", "for _ in range(10**6): print('look north')"),
    "forks_often": ("process_limit", "import os, time\nfor _ in 'abc': os.fork()\ntime.sleep(50)"),
    "forks_a_daemon": ("left_running", SOLVE + DAEMON),
    "babbles": ("nonsense", "import os; os.write(1, b'\\xff\\x1b[2J fly north\\n')"),
    "gives_up": ("no_proof", "pass"),
    "goes_round": ("longer_route", SOLVE + "maze.Submit(route[:2] + route)"),
    "denies_the_route": ("wrong_route", SOLVE + "maze.Submit(None)"),
}
