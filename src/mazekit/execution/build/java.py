"""Compiling Java, and finding the class to run."""

import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from mazekit.errors import MazeError
from mazekit.execution.build.directory import BuildDirectory, BuildError, BuiltProgram, contents
from mazekit.execution.build.entry_point import without_tests
from mazekit.execution.program import Program, find_tool
from mazekit.formats.text import decode

_PUBLIC_CLASS = re.compile(rb"^[ \t]?public\s+(?:final\s+)?class\s+(\w+)", re.M)
# The name and the type descriptor of a main method, as a class file's constant pool holds them.
_MAIN = (b"\x00\x04main", b"([Ljava/lang/String;)V")
_STRAY_BYTES = {0xDC00 + byte: byte for byte in range(128, 256)}  # keeps "größe" a valid name
_OPTIONS = ("-J-XX:TieredStopAtLevel=1", "-proc:none", "-Xlint:all,-serial,-path")


def compile_java(directory: BuildDirectory) -> BuiltProgram | None:
    sources = [directory.folder / file for file in directory.with_suffix(".java")]
    if not sources:
        return None
    compiler = find_tool("javac")
    for source in sources:
        _resave(source)
    if len(sources) == 1:
        sources = [_named_for_its_class(sources[0])]
    classes = Path(tempfile.mkdtemp(prefix=".classes-", dir=directory.folder))
    names = (f"./{source.relative_to(directory.folder)}" for source in sources)
    options = (*_OPTIONS, "-encoding", "UTF-8", "-d", classes.name)
    log = directory.run_tool(compiler.with_arguments(*options, *names))
    program = _runtime_for(compiler).with_arguments("-cp", classes, _main_class(classes))
    return BuiltProgram(program, log)


def _resave(source: Path) -> None:
    """Write UTF-8, since javac refuses a byte-order mark, and a stray byte even in a comment."""
    with suppress(MazeError):  # it is not text, which javac will say
        text = decode(source.read_bytes()).translate(_STRAY_BYTES)
        source.unlink()  # it may be read-only
        source.write_bytes(text.encode(errors="replace"))


def _named_for_its_class(source: Path) -> Path:
    """A course platform renames what is handed in, and javac insists on the name."""
    public = _PUBLIC_CLASS.search(source.read_bytes())
    return source.replace(source.with_name(f"{public[1].decode() if public else source.stem}.java"))


def _runtime_for(compiler: Program) -> Program:
    """The `java` on the PATH may be too old for what this compiler writes."""
    beside = Path(compiler.command[0]).resolve().with_name("java")
    return find_tool(str(beside) if os.access(beside, os.X_OK) else "java")


def _main_class(classes: Path) -> str:
    files = (path for path in contents(classes) if path.suffix == ".class" and path.is_file())
    runnable = (file for file in files if all(map(file.read_bytes().__contains__, _MAIN)))
    mains = without_tests([file.relative_to(classes) for file in runnable])
    mains = [file for file in mains if file.stem == "Main"] or mains
    if not mains:
        raise BuildError("no Java class has a main method")
    if len(mains) > 1:
        raise BuildError("several Java classes have a main method; call the one to run Main")
    return ".".join(mains[0].with_suffix("").parts)
