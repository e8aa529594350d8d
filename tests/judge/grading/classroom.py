"""Three tiny `monster` cases, and programs that know their answers."""

import json
from pathlib import Path

from tests.execution.test_sandbox import write
from tests.helpers import run

# In each, the one legal cell is 1,3, and the player is left with the treasure beside the start.
MAZES = {f"{n}.in": f"3 6\n######\n#p{n}.9#\n######\n" for n in (1, 2, 3)}
READ = "import sys\nn = int(sys.stdin.read().split('p')[1][0])\n"
RIGHT = READ + "print(1, 3)\nprint(n)\n"
RIGHT_C = r"""#include <stdio.h>
int main(void) {
    while (getchar() != 'p') {}
    printf("1 3\n%c\n", getchar());
}
"""


def right_but(number, statement):
    """Give a program that first does something else on one case."""
    return f"{READ}if n == {number}:\n    {statement}\nprint(1, 3)\nprint(n)\n"


def hand_in(files):
    """Write the files here, and name the submissions that they make up."""
    write(Path(), files)
    return list(dict.fromkeys(Path(name).parts[0] for name in files))


def grade(*words, **options):
    return run("grade", "monster", "--cases", "cases", *words, **options)


def graded(*words, **options):
    """Give the JSON of each submission, by name."""
    status, output, messages = grade("--json", *words, **options)
    assert status in (0, 1), messages
    entries = {entry["name"]: entry for entry in json.loads(output)["submissions"]}
    assert status == any(entry["verdict"] != "accepted" for entry in entries.values())
    return entries


def marks(entries):
    return {name: (entry["verdict"], entry["passed"]) for name, entry in entries.items()}
