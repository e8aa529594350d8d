"""Write `./hw19`, which runs the source tree beside it with the Python that runs this script."""

import shlex
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("hw19 needs Python 3.11 or later; name one with `make PYTHON=/path/to/python`")

# -I and -S keep the environment and installed packages out, and save their start-up time.
LAUNCHER = """#!/bin/sh
exec {python} -I -S -c '
import os, sys
sys.path.insert(0, os.path.join(os.path.dirname(os.path.realpath(sys.argv.pop(1))), "src"))
from mazekit.cli.hw19 import main
main()' "$0" "$@"
"""

hw19 = Path(__file__).resolve().parent.parent / "hw19"
hw19.write_text(LAUNCHER.format(python=shlex.quote(sys.executable)), encoding="utf-8")
hw19.chmod(0o755)
