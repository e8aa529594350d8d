"""Building a submission, and telling its faults from those of this machine."""

import re
from pathlib import Path

from mazekit.execution import BuildError, Program, StartError, prepare
from mazekit.execution.build.entry_point import CPP
from mazekit.judge.grading.config import GradingConfig
from mazekit.judge.grading.results import Build
from mazekit.judge.grading.submission import Submission
from mazekit.race import kits
from mazekit.race.referee import prepare_entrant

_PACKAGE = Path(__file__).resolve().parents[2]
_LOG_KEPT = 4000  # characters
_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
# Make and the linker warn too, but not of a line of source.
_WARNING = re.compile(
    r"^(\S.*?\.(?:[ch](?:c|h|pp|xx|\+\+)?|[it]pp|inl|inc|java)):(\d+(?::\d+)?: warning: .*)",
    re.M | re.I,
)
_TRIVIAL_PROGRAMS = {
    ".c": "#include <stdio.h>\nint main(void) { return 0; }",
    **dict.fromkeys(CPP, "#include <cstdio>\nint main() {}"),
    ".java": "class Sound { public static void main(String[] words) {} }",
}


def build(
    submission: Submission, config: GradingConfig, folder: Path
) -> tuple[Build, Program | None]:
    """Build in an empty folder. There is no program if the source is at fault.

    Raises OSError or MazeError if the fault is this machine's.
    """
    make = prepare_entrant if config.problem.is_interactive else prepare
    # Our solvers would give the answers away. A command is the instructor's, and may use them.
    hidden = config.hidden if submission.is_command else (*config.hidden, _PACKAGE)
    try:
        source = submission.unpack(folder / "source")
        built = make(source, folder / "build", hidden=hidden, sandboxed=config.sandboxed)
    except BuildError as error:
        _require_working_compilers(submission, config, folder / "sound")
        return _build_of(str(error), error.log, folder), None
    program = built.program.showing(_PACKAGE) if built.is_command else built.program
    return _build_of("", built.log, folder), program


def count_warnings(log: str) -> int:
    """Count a header's warning once, however many files include it, and none in the kits."""
    warnings = [(Path(file), text) for file, text in _WARNING.findall(log)]
    return len({(file.name, text) for file, text in warnings if file.parent != kits.FOLDER})


def without_folder(text: str, folder: Path) -> str:
    """Name files as the student does."""
    return text.replace(f"{folder}/build/", "").replace(f"{folder}/", "")


def _build_of(failure: str, log: str, folder: Path) -> Build:
    log = without_folder(_COLOUR.sub("", log), folder)
    return Build(failure, count_warnings(log), log[:_LOG_KEPT])


def _require_working_compilers(submission: Submission, config: GradingConfig, folder: Path) -> None:
    """Before blaming a source, build a trivial one: the disk may be full, or gcc broken."""
    suffixes = {Path(entry.path).suffix.lower() for entry in submission.entries}
    folder.mkdir()
    for suffix in sorted(suffixes & _TRIVIAL_PROGRAMS.keys()):
        source = folder / f"Sound{suffix}"
        source.write_text(_TRIVIAL_PROGRAMS[suffix])
        try:
            prepare(source, folder / suffix[1:], hidden=config.hidden, sandboxed=config.sandboxed)
        except BuildError as error:
            first_error = error.log.strip().partition("\n")[0] or error
            raise StartError(f"no {suffix} file can be built here: {first_error}") from None
