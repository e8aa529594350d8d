"""Each problem's own rules, as a commented file to start from."""

from mazekit.execution.build.languages import LANGUAGES
from mazekit.judge.rules import DEFAULT_TIME_LIMIT
from mazekit.judge.rules.reader import VERSION

# The values that a problem's statement sets, as TOML.
_OWN_RULES = {
    "distances": {
        "name": '"HW19"',
        "executable": '"hw19"',
        "compiler_flags": '["-Wall"]',
        "warning_penalty": "10",
        "recursion": '"allow"',
    },
    "path": {"name": '"Shortest path"', "require_route": "true", "recursion": '"reject"'},
    "monster": {"name": '"One more monster"', "recursion": '"reject"'},
}
# Every key, with an example and what it means.
_KEYS = (
    ("name", "", "the gradebook's column"),
    ("points", "20", "full marks; otherwise the roster's maximum, or 100"),
    ("executable", '"main"', "a Makefile must make it, or the verdict is build_error"),
    ("compiler_flags", '["-Wall"]', "warnings are counted under these, whatever a Makefile says"),
    ("warning_penalty", "10", "percent of full marks, for each warning"),
    ("late_penalty", "20", "percent of full marks"),
    ("due", "2030-12-01T23:59:00", "for Brightspace, whose download does not say who was late"),
    ("require_route", "", "without a shortest route the verdict is wrong_answer"),
    ("recursion", "", "allow; flag, which lists it in findings; or reject, for no marks"),
    ("visible_cases", "5", "Gradescope hides the rest"),
    ("time_limit", str(DEFAULT_TIME_LIMIT), "seconds a case; if you set it, set [time_factor] too"),
)
_TABLES = """
# By language, what the time limit is multiplied by. These hold while time_limit is not set.
# [time_factor]
{factors}

# By a pattern of case names, how much a case counts. The first match decides; otherwise 1.
# [weights]
# "*largest*" = 3

# Your course's own symbols for wall, floor, start, goal or monster.
# [symbols]
# wall = "%"

# A further language.
# [languages.ruby]
# suffixes = [".rb"]
# run = ["ruby", "{{main}}"]
"""


def rules_template(problem: str) -> str:
    """What the problem does not set is commented out."""
    own = _OWN_RULES.get(problem, {})
    lines = [
        f"# The rules of the {problem} problem, for `mazekit grade` and `mazekit export`.",
        "# Remove the # before a line to use it.",
        f"version = {VERSION}",
    ]
    for key, example, meaning in _KEYS:
        if key in own or example:
            setting = f"{key} = {own[key]}" if key in own else f"# {key} = {example}"
            lines.append(f"{setting:<29} # {meaning}")
    slow = [language for language in LANGUAGES.values() if language.time_factor != 1]
    factors = "\n".join(f"# {language.name} = {language.time_factor:g}" for language in slow)
    return "\n".join([*lines, _TABLES.format(factors=factors)])
