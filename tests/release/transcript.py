"""Running commands, and writing down what they do.

In a transcript, `$` begins a command, `|` a line of its output, `!` a line of its messages, `>` a
file that it wrote under out/, and `=` its exit status. A backslash marks a missing final newline.
"""

import hashlib
import os
import re
import shlex
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image, ImageSequence

HERE = Path(__file__).resolve().parent
TRANSCRIPTS = sorted((HERE / "transcripts").glob("*.txt"))
CHANGED = HERE / "changed.txt"  # the commands whose output has changed on purpose since
ARCHIVE = HERE / "stored.zip"
FACTS = HERE / "facts.json"
PROBLEMS = ("monster", "distances", "path")

_AS_VERSION = (
    "import mazekit, runpy; mazekit.__version__ = {!r}; "
    "runpy.run_module('mazekit', run_name='__main__')"
)
_MASKS = {
    r"(?m)^mazekit: no sandbox, as .*\n": "",
    r"(?m)^(Usage: mazekit|Try 'mazekit) .*\n+": "",
    r"(is not one of|choose from) .*": r"\1 ...",
}


def run(command, folder, version=None):
    """Give the status, output and messages. With a `version`, mazekit claims to be that one."""
    command, _, source = command.partition(" < ")
    program, *words = shlex.split(command)
    start = ["-c", _AS_VERSION.format(version)] if version else ["-m", "mazekit"]
    start = [sys.executable, *start] if program == "mazekit" else [_installed(program)]
    done = subprocess.run(
        [*start, *words],
        input=(folder / source).read_bytes() if source else b"",
        cwd=folder,
        env={**os.environ, "XDG_CACHE_HOME": str(folder / "cache"), "PYTHONUTF8": "1"},
        capture_output=True,
        timeout=300,
    )
    messages = done.stderr.decode()
    for pattern, mask in _MASKS.items():
        messages = re.sub(pattern, mask, messages)
    return done.returncode, done.stdout.decode(), messages


def _installed(program):
    return Path(sys.executable).with_name(program)


def unpack(folder):
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    (folder / "out").mkdir()
    return folder


def read(file):
    """Give the lines under each command."""
    entries = (entry.strip("\n").split("\n") for entry in f"\n{_text(file)}".split("\n$ ")[1:])
    return {command: lines for command, *lines in entries}


def _text(file):
    return file.read_text(encoding="utf-8")


def write(file, entries):
    blocks = ("\n".join([f"$ {command}", *lines, ""]) for command, lines in entries.items())
    file.write_text("\n".join(blocks), encoding="utf-8")


def play(commands, folder):
    """No command may depend on another, since they run at once."""
    with ThreadPoolExecutor(3) as pool:
        results = pool.map(lambda command: _play(command, folder), commands)
        return dict(zip(commands, results, strict=True))


def _play(command, folder):
    status, output, messages = run(command, folder)
    written = [folder / word for word in shlex.split(command) if word.startswith("out/")]
    files = [f"> {line}" for path in written for line in _describe(path, command)]
    return [*_marked("|", output), *_marked("!", messages), *files, f"= {status}"]


def _marked(mark, text):
    *lines, rest = text.replace("\r", "\\r").split("\n")
    return [f"{mark} {line}" if line else mark for line in lines + [f"{rest}\\"] * bool(rest)]


def _describe(path, command):
    if not path.is_dir():
        return [f"{path.name} {_fingerprint(path) if path.exists() else 'is absent'}"]
    if "gradescope" in command:
        with zipfile.ZipFile(path / "autograder.zip") as archive:
            return sorted({name.partition("/")[0] for name in archive.namelist()})
    files = sorted(
        (file.relative_to(path).as_posix(), file) for file in path.rglob("*") if file.is_file()
    )
    if " cases " in command:
        whole = b"".join(name.encode() + file.read_bytes() for name, file in files)
        return [f"{len(files)} files {digest(whole)}"]
    return [name for name, _ in files]


def _fingerprint(path):
    if path.suffix == ".html":
        return "is written"
    if path.suffix not in (".png", ".gif"):
        return digest(path.read_bytes())
    with Image.open(path) as image:
        frames = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(image)]
        return f"{image.width}x{image.height}x{len(frames)} {digest(b''.join(frames))}"


def digest(content):
    return hashlib.sha256(content).hexdigest()[:16]


def grade_command(problem):
    """The command that wrote a stored journal, less its submissions."""
    options = f"--cases few/{problem} --journal {problem}.journal --time-limit 1 --memory-limit 64"
    return f"mazekit grade {problem} {options} --output-limit 1 --warning-penalty 5 --json"


def options_of(command, folder):
    _, text, _ = run(f"mazekit {command} --help", folder)
    rows = re.findall(r"(?m)^  (-[-\w]+(?:, -[-\w]+)*)", text)
    return sorted(name for row in rows for name in row.split(", "))
