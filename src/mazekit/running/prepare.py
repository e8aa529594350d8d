"""From a source file, a folder or a command to a program that can be run."""

import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from mazekit.errors import MazeError
from mazekit.running.limits import MEGABYTE, Limits, Outcome
from mazekit.running.program import Program, find_tool, is_python, own_python
from mazekit.running.session import run

BUILD_LIMITS = Limits(seconds=60, memory=2048 * MEGABYTE, processes=64)
_CPP = (".cpp", ".cc", ".cxx", ".c++")
_BINARY = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")
_UNWANTED = ("__MACOSX", "__pycache__")


class BuildError(Exception):
    """The source is at fault. `log` is what the compiler said."""

    def __init__(self, cause: str, log: str = "") -> None:
        super().__init__(cause)
        self.log = log


class Built(NamedTuple):
    program: Program
    log: str = ""  # the compiler's warnings
    is_command: bool = False


class Workshop(NamedTuple):
    """A private copy of a submission, with its `files` named from `folder`."""

    folder: Path
    files: list[Path]
    hidden: tuple[Path, ...]
    library: Path | None
    sandboxed: bool

    def ending(self, *suffixes: str) -> list[Path]:
        return [file for file in self.files if file.suffix.lower() in suffixes]

    def equip(self, program: Program) -> Program:
        """Keep the secrets from a program, and offer it the library."""
        program = program._replace(hidden=self.hidden, sandboxed=self.sandboxed)
        if self.library is None:
            return program
        place = str(self.library)
        return program.showing(self.library).with_environment(PYTHONPATH=place, CPATH=place)


def prepare(
    source: str | Path,
    folder: Path,
    *,
    hidden: Iterable[Path] = (),
    library: Path | None = None,
    sandboxed: bool = True,
) -> Built:
    """Make a program of a file, a folder or a command, in a new `folder` that the caller removes.

    Neither the build nor the program sees `hidden`, which may list the source itself. Both can use
    the headers and Python modules in `library`. Raises MazeError if there is no such source,
    BuildError if it is faulty, and StartError if a tool is missing.
    """
    secrets = tuple(Path(os.path.realpath(path)) for path in hidden)
    shop = Workshop(folder.resolve(), [], secrets, library, sandboxed)
    if not os.path.exists(source):
        return Built(shop.equip(_command(str(source))), is_command=True)
    shop = shop._replace(files=_copy(Path(source), shop))
    built = next(filter(None, (recipe(shop) for recipe in RECIPES)), None)
    if built is None:
        raise BuildError("found no source in a known language, and nothing else to run")
    start_in = shop.folder if os.path.isdir(source) else None
    program = built.program.showing(shop.folder)._replace(folder=start_in)
    return built._replace(program=shop.equip(program))


def build(tool: Program, shop: Workshop) -> str:
    """Run a compiler or make in the workshop, and give what it said, or raise BuildError."""
    result = run(
        shop.equip(tool)._replace(writable=(shop.folder,), folder=shop.folder), BUILD_LIMITS
    )
    log = (result.stdout + result.stderr).decode(errors="replace")
    if result.outcome is not Outcome.OK:
        raise BuildError(f"{os.path.basename(tool.command[0])} {result.detail}", log)
    return log


def paths_in(source: str | Path) -> list[Path]:
    """List the files and folders that make up a source. Raise MazeError if there is no such one."""
    words = [str(source)]
    if not os.path.exists(source):
        first, *arguments = _words(str(source))
        words = [first, *arguments] if os.sep in first else arguments
    return [Path(word) for word in words if os.path.exists(word) and not _is_shared(Path(word))]


def _is_shared(path: Path) -> bool:
    """Tell a part of the system, which every program may need, from a program's own file."""
    real = path.resolve()
    if real.is_dir():
        return real in map(Path, ("/", "/dev", "/proc", "/tmp", "/usr", "/usr/bin", "/usr/lib"))
    is_tool = real.parent in map(Path, ("/bin", "/usr/bin")) or is_python(path)
    return is_tool or not real.is_file()


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError:
        words = []
    if not words or not shutil.which(words[0]):
        raise MazeError("there is no such file, folder or command", file=command or "''")
    for word in words[1:2]:
        if re.fullmatch(r"[^-\s]\S*\.(py|sh|js|rb|pl|java)", word) and not os.path.exists(word):
            raise MazeError(f"there is no file {word}", file=command)
    return words


def _command(command: str) -> Program:
    """A command runs where it was typed, and sees the files that it names."""
    first, *arguments = _words(command)
    tool = find_tool(first)
    if os.sep in first and (interpreter := _interpreter(Path(tool.command[0]))):
        tool = interpreter.with_arguments(*tool.command).showing(*tool.visible)
    own = (Path(os.path.abspath(path)) for path in paths_in(command))
    return tool.with_arguments(*arguments).showing(*own)._replace(folder=Path.cwd())


def _copy(source: Path, shop: Workshop) -> list[Path]:
    shop.folder.mkdir(parents=True, exist_ok=True)
    if not source.is_dir():
        shutil.copy(source, shop.folder)
        return [Path(source.name)]
    root, files, skipped = source.resolve(), [], {*shop.hidden, shop.folder}
    folders = [root]
    for folder in folders:
        for path in sorted(folder.iterdir()):
            if path in skipped or path.name.startswith(".") or path.name in _UNWANTED:
                continue
            copy = shop.folder / path.relative_to(root)
            if path.is_symlink():  # following it here would bring in what the sandbox hides
                copy.symlink_to(os.readlink(path))
            elif path.is_dir():
                copy.mkdir()
                folders.append(path)
            elif path.is_file():
                shutil.copy2(path, copy)
                files.append(path.relative_to(root))
    return files


def _interpreter(script: Path) -> Program | None:
    """Read a `#!` line. Its author is a stranger, so it can name only what is on our PATH."""
    with script.open("rb") as file:
        line = file.readline(256).removeprefix(b"\xef\xbb\xbf")
    words = os.fsdecode(line[2:]).split() if line.startswith(b"#!") else []
    if words and os.path.basename(words[0]) == "env":
        words = [word for word in words[1:] if word != "-S"]
    if not words:
        return None
    name = os.path.basename(words[0])
    if shutil.which(name) is None:
        raise BuildError(f"{script.name} asks for {name}, which is not installed")
    return find_tool(name).with_arguments(*words[1:])


def _as_it_is(file: Path) -> Built | None:
    if interpreter := _interpreter(file):
        return Built(interpreter.with_arguments(file))
    with file.open("rb") as stream:
        is_binary = stream.read(4) in _BINARY
    if is_binary:
        file.chmod(0o755)
        return Built(Program((str(file),)))
    return Built(find_tool("sh").with_arguments(file)) if file.suffix == ".sh" else None


def _run_file(shop: Workshop) -> Built | None:
    return _as_it_is(shop.folder / "run") if Path("run") in shop.files else None


def _compiled(shop: Workshop) -> Built | None:
    sources = shop.ending(".c", *_CPP)
    if not sources:
        return None
    is_cpp = any(file.suffix != ".c" for file in sources)
    compiler = find_tool("g++" if is_cpp else "gcc")
    standard = "-std=gnu++20" if is_cpp else "-std=gnu17"
    names = (f"./{file}" for file in sources)  # so that no name is taken for an option
    output = shop.folder / ".program"
    log = build(
        compiler.with_arguments("-O2", "-Wall", standard, *names, "-o", output, "-lm"), shop
    )
    # A compiler outside the system has its libraries there too.
    return Built(Program((str(output),), compiler.visible), log)


def _python(shop: Workshop) -> Built | None:
    scripts = shop.ending(".py")
    if not scripts:
        return None
    return Built(own_python().with_arguments(shop.folder / _main_script(scripts, shop.folder)))


def _main_script(scripts: list[Path], folder: Path) -> Path:
    """Choose the one called main, or else the one that no other imports."""
    for name in map(Path, ("main.py", "__main__.py")):
        if name in scripts:
            return name
    text = b"\n".join((folder / script).read_bytes() for script in scripts)
    lines = b" ".join(re.findall(rb"^\s*(?:from|import)\s.*", text, re.M))
    imported = {"__init__", *re.findall(r"\w+", lines.decode(errors="replace"))}
    mains = [script for script in scripts if script.stem not in imported] or scripts
    if len(mains) > 1:
        raise BuildError("there are several Python programs; call the one to run main.py")
    return mains[0]


def _lone_file(shop: Workshop) -> Built | None:
    return _as_it_is(shop.folder / shop.files[0]) if len(shop.files) == 1 else None


# The first recipe that knows what to do with the files is used.
RECIPES: list[Callable[[Workshop], Built | None]] = [_run_file, _compiled, _python, _lone_file]
