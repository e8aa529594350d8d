"""Gradescope runs an autograder as root, in a container where there may be no sandbox."""

import os
import subprocess
import sys

NOBODY = 65534

_WHAT_GRADING_NEEDS = "import sys, tempfile; open(sys.argv[1]); tempfile.TemporaryFile()"


def give_up_root() -> bool:
    """Become `nobody`, if we are root and that user could do the grading. Say whether we did.

    Linux still keeps our memory and open files from the other processes of that user.
    """
    if os.name != "posix" or os.geteuid() != 0 or not _can_nobody_grade():
        return False
    os.chdir("/")
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    return True


def _can_nobody_grade() -> bool:
    command = [sys.executable, "-I", "-S", "-c", _WHAT_GRADING_NEEDS, __file__]
    try:
        trial = subprocess.run(
            command, user=NOBODY, group=NOBODY, extra_groups=[], capture_output=True
        )
    except OSError:
        return False
    return trial.returncode == 0
