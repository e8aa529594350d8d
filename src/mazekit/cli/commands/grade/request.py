"""What `mazekit grade` was asked to do."""

from typing import NamedTuple


class Request(NamedTuple):
    """The arguments and options of `mazekit grade`."""

    problem: str
    sources: tuple[str, ...]
    download: str | None
    cases: str | None
    max_size: int | None
    strict: bool
    rules: str | None
    warning_penalty: float | None
    time_limit: float | None
    memory_limit: float
    output_limit: float
    process_limit: int
    no_sandbox: bool
    jobs: int | None
    scheduler: str | None
    no_shrink: bool
    journal: str | None
    report: str | None
    feedback: str | None
    roster: str | None
    gradebook: str | None
    csv: str | None
    as_json: bool

    @property
    def work(self) -> str:
        """Name what is to be graded, so that a run that is taken up again can be recognised."""
        return repr((self.sources, self.download, self.cases, self.max_size, self.rules))

    @property
    def result_files(self) -> list[str]:
        files = (self.csv, self.report, self.journal, self.gradebook)
        return [file for file in files if file and file != "-"]
