"""Reading and checking what grading is given, before anything runs."""

import os
from collections.abc import Sequence
from pathlib import Path

from mazekit.cli.paths import names_in_class, require_destination, warn_of_nesting
from mazekit.cli.streams import tell
from mazekit.errors import MazeError
from mazekit.execution import paths_in
from mazekit.execution.build.entry_point import languages_of
from mazekit.execution.build.make import MAKEFILES
from mazekit.judge.grading import Submission, read_submission
from mazekit.judge.problem import Problem
from mazekit.judge.suite import LARGEST, Case, make_suite
from mazekit.judge.suite_folder import read_suite


def read_cases(problem: Problem, folder: str | None, max_size: int | None) -> list[Case]:
    if folder is None:
        return make_suite(problem, max_size=max_size or LARGEST)
    cases = read_suite(problem, folder)
    if max_size is not None:
        cases = [case for case in cases if case.longest_side <= max_size]
    if not cases:
        raise MazeError(f"every case has more than {max_size} rows or columns", file=folder)
    return cases


def hidden_paths(
    sources: Sequence[str], cases: str | None, results: Sequence[str]
) -> tuple[Path, ...]:
    """List the real paths that no submission may see: the others, the cases and the results.

    Raises MazeError if a source does not exist, or a result has nowhere safe to go.
    """
    own_files = [path for source in sources for path in paths_in(source)]
    inputs = [*own_files, *_case_files(cases)]
    for index, file in enumerate(results):
        require_destination(file, inputs, "a submission or a case")
        if os.path.realpath(file) in map(os.path.realpath, results[:index]):
            raise MazeError("two results cannot share a file", file=file)
    warn_of_nesting(own_files, "submission")
    return tuple(Path(os.path.realpath(path)) for path in (*inputs, *map(Path, results)))


def _case_files(folder: str | None) -> list[Path]:
    """List each file too, since it may be a link, or lie among a submission's own files."""
    if folder is None:
        return []
    files = (file for file in Path(folder).iterdir() if file.suffix.lower() in (".in", ".ans"))
    return [Path(folder), *files]


def read_submissions(sources: Sequence[str], hidden: Sequence[Path]) -> list[Submission]:
    secrets = frozenset(hidden)
    named = zip(names_in_class(sources), sources, strict=True)
    submissions = [read_submission(name, source, secrets) for name, source in named]
    if len(sources) == 1 and _may_be_a_class(submissions[0]):
        each = os.path.join(sources[0], "*")
        tell(f"warning: {sources[0]} is graded as one submission. For a class, give {each}")
    return submissions


def _may_be_a_class(submission: Submission) -> bool:
    """Guess whether a folder holds several programs: it has several languages or subfolders."""
    files = [Path(*Path(entry.path).parts[1:]) for entry in submission.entries]
    if any(str(file) in ("run", *MAKEFILES) for file in files):
        return False
    folders = {file.parts[0] if file.parent.name else "" for file in files if languages_of([file])}
    return len(languages_of(files)) > 1 or (len(folders) > 1 and "" not in folders)
