"""How each kind of source is built and started."""

import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from mazekit.execution.build.directory import BuildDirectory, BuildError, Built
from mazekit.execution.build.entry_point import CPP, languages_of, likeliest, without_tests
from mazekit.execution.build.java import java
from mazekit.execution.build.make import find_makefile, make, with_tools
from mazekit.execution.program import WELL_KNOWN, Program, find_tool, own_python

_ARCHIVES = (".zip", ".tar", ".gz", ".tgz", ".7z", ".rar")
_C_MAIN = re.compile(rb"\bmain\s*\(")
_BINARY = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def build(shop: BuildDirectory) -> Built:
    """Make a program of whatever the workshop holds, or raise BuildError."""
    makefile = find_makefile(shop)
    if makefile is None:
        return _by_recipe(shop)
    made, log = make(shop, makefile.parent)
    shop = shop.relisted()
    # A Makefile for Java or Python often leaves nothing that can be run as it is.
    built = _run_file(shop) or (made and (_as_it_is(made) or _shell(made))) or _by_recipe(shop)
    program = built.program._replace(folder=makefile.parent)
    is_script = len(program.command) > 1
    return Built(with_tools(program) if is_script else program, log + built.log)


def _by_recipe(shop: BuildDirectory) -> Built:
    built = next(filter(None, (recipe(shop) for recipe in _RECIPES)), None)
    if built is None and shop.ending(*_ARCHIVES):
        raise BuildError("found an archive and no source; unpack it first")
    if built is None:
        raise BuildError("found no source in a known language, and nothing else to run")
    return built


def interpreter_of(script: Path) -> Program | None:
    """Read a `#!` line. Its author is a stranger, so it can name only what is on our PATH."""
    with script.open("rb") as file:
        line = file.readline(256).removeprefix(b"\xef\xbb\xbf")
    words = os.fsdecode(line[2:]).split() if line.startswith(b"#!") else []
    if words and os.path.basename(words[0]) == "env":
        words = [word for word in words[1:] if word != "-S"]
    if not words:
        return None
    name = os.path.basename(words[0])
    if shutil.which(name) is None and not WELL_KNOWN.fullmatch(name):
        raise BuildError(f"{script.name} asks for {name}, which is not installed")
    return find_tool(name).with_arguments(*words[1:])


def _as_it_is(file: Path) -> Built | None:
    if interpreter := interpreter_of(file):
        return Built(interpreter.with_arguments(file))
    with file.open("rb") as stream:
        is_binary = stream.read(4) in _BINARY
    if is_binary:
        file.chmod(0o755)
        return Built(Program((str(file),)))
    return _shell(file) if file.suffix == ".sh" else None


def _shell(script: Path) -> Built:
    return Built(find_tool("sh").with_arguments(script))


def _run_file(shop: BuildDirectory) -> Built | None:
    return _as_it_is(shop.folder / "run") if Path("run") in shop.files else None


def _compiled(shop: BuildDirectory) -> Built | None:
    sources = shop.ending(".c", *CPP)
    texts = ((shop.folder / file).read_bytes() for file in sources)
    is_mixed = len(languages_of(shop.files)) > 1
    if not sources or (is_mixed and not any(map(_C_MAIN.search, texts))):
        return None
    is_cpp = any(file.suffix != ".c" for file in sources)
    compiler = find_tool("g++" if is_cpp else "gcc")
    standard = "-std=gnu++20" if is_cpp else "-std=gnu17"
    names = (f"./{file}" for file in sources)  # so that no name is taken for an option
    output = shop.folder / ".program"
    log = shop.build(compiler.with_arguments("-O2", "-Wall", standard, *names, "-o", output, "-lm"))
    # A compiler outside the system has its libraries there too.
    return Built(Program((str(output),), compiler.visible), log)


def _python(shop: BuildDirectory) -> Built | None:
    scripts = shop.ending(".py")
    if not scripts:
        return None
    return Built(own_python().with_arguments(shop.folder / _main_script(scripts, shop.folder)))


def _main_script(scripts: list[Path], folder: Path) -> Path:
    """Choose the one called main, or else the likeliest that no other imports."""
    for name in map(Path, ("main.py", "__main__.py")):
        if name in scripts:
            return name
    scripts = without_tests(scripts)  # first, since a test imports the program
    text = b"\n".join((folder / script).read_bytes() for script in scripts)
    lines = b" ".join(re.findall(rb"^\s*(?:from|import)\s.*", text, re.M))
    imported = {"__init__", *re.findall(r"\w+", lines.decode(errors="replace"))}
    mains = likeliest([script for script in scripts if script.stem not in imported] or scripts)
    if len(mains) > 1:
        raise BuildError("there are several Python programs; call the one to run main.py")
    return mains[0]


def _lone_file(shop: BuildDirectory) -> Built | None:
    return _as_it_is(shop.folder / shop.files[0]) if len(shop.files) == 1 else None


# The first recipe that knows what to do with the files is used.
_RECIPES: list[Callable[[BuildDirectory], Built | None]] = [
    _run_file,
    _compiled,
    java,
    _python,
    _lone_file,
]
