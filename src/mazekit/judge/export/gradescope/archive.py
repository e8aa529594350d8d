"""The zip that Gradescope is given. It carries mazekit's source, and needs no other package."""

import io
import stat
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import mazekit
from mazekit.judge.export.gradescope import FILE, Assignment

_SCRIPTS = ("setup.sh", "run_autograder")
_CARRIED = (".py", ".hpp")  # the kernels run uncompiled
_LEFT_OUT = ("mazekit/cli/", "mazekit/judge/export/kattis/")
_UNIX = 3


def autograder_zip(assignment: Assignment) -> bytes:
    """The same assignment always gives the same bytes."""
    files = {name: Path(__file__).with_name(f"{name}.in").read_bytes() for name in _SCRIPTS}
    files |= {FILE: assignment.to_bytes(), **dict(_own_source()), **dict(_own_licence())}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry, is_script = zipfile.ZipInfo(name), name in _SCRIPTS
            entry.create_system = _UNIX  # or unzip would ignore the mode
            entry.external_attr = (stat.S_IFREG | (0o755 if is_script else 0o644)) << 16
            archive.writestr(entry, content.replace(b"\r\n", b"\n"), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _own_source() -> Iterator[tuple[str, bytes]]:
    package = Path(mazekit.__file__).parent
    for file in sorted(package.rglob("*")):
        name = f"mazekit/{file.relative_to(package).as_posix()}"
        if file.suffix in _CARRIED and not name.startswith(_LEFT_OUT):
            yield name, file.read_bytes()


def _own_licence() -> Iterator[tuple[str, bytes]]:
    texts = (
        found.read_text("licenses/LICENSE") for found in metadata.distributions(name="mazekit")
    )
    if text := next(filter(None, texts), None):
        yield "mazekit/LICENSE", text.encode()
