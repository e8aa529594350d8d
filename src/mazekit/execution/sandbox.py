"""Shutting a program in with bubblewrap: no network, and no files but the system's and its own."""

import functools
import glob
import os
import shlex
import shutil
import stat
import subprocess
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from mazekit.execution.limits import MEGABYTE
from mazekit.execution.program import Program

SCRATCH = Path("/tmp")
SCRATCH_SIZE = 64 * MEGABYTE
STARTED = b"started\n"

_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/java*"),
)
_ORIGINAL = "/.original"
_MOST_COPIED, _MOST_FILES_COPIED = 8 * MEGABYTE, 500
_ISOLATION = ("--unshare-all", "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL")

# The first process inside. On descriptor 3 it says that the sandbox stands, which tells our failure
# from the program's. If children outlive the program, it gives the status there and waits for them.
# Signal 0 does nothing but ask whether the sandbox holds another process.
_INIT = """
%(copy)s
[ -x "$1" ] || { echo "it cannot be run from inside the sandbox" >&2; exit 1; }
echo started >&3
exec 4>&2 2>/dev/null
ulimit -c 0; ulimit -f %(blocks)d; ulimit -t %(seconds)d
(exec "$@" 2>&4 3>&- 4>&-)
status=$?
kill -s 0 -- -1 && echo $status >&3
while kill -s 0 -- -1; do sleep 0.05; done
exit $status
"""
OWN_PROCESSES = 2  # bubblewrap and that shell


@functools.cache
def sandbox_problem() -> str | None:
    """Say why programs cannot be sandboxed here, or give None if they can."""
    if shutil.which("bwrap") is None:
        return "bubblewrap is not installed"
    complaint = _try(*_layout(Program(())))
    return None if complaint is None else f"bubblewrap does not work here ({complaint})"


def confine(program: Program, file_size: int, seconds: int) -> list[str]:
    """Give the command that runs `program` in the sandbox, under these hard limits."""
    copy = ""
    if program.copied:
        copy = f"/bin/cp -RPp {_ORIGINAL}/. {shlex.quote(str(program.copied))} || exit 1"
    init = _INIT % {"copy": copy, "blocks": file_size // 512 + 1, "seconds": seconds}
    return [*_bubblewrap(), *_layout(program), "/bin/sh", "-c", init, "sh", *program.command]


def is_quick_to_copy(folder: Path) -> bool:
    """The copy is made on the program's time, for every run, and must not fail."""
    paths = list(islice(folder.rglob("*"), _MOST_FILES_COPIED + 1))
    return (
        os.path.exists("/bin/cp")
        and len(paths) <= _MOST_FILES_COPIED
        and all(map(_is_readable, paths))
        and sum(path.lstat().st_size for path in paths) <= _MOST_COPIED
    )


def _is_readable(path: Path) -> bool:
    """Go by its mode, since in the sandbox even root has no other rights."""
    mode = path.lstat().st_mode
    needed = stat.S_IRUSR | stat.S_IXUSR if stat.S_ISDIR(mode) else stat.S_IRUSR
    return mode & needed == needed


@functools.cache
def _bubblewrap() -> tuple[str, ...]:
    return os.path.abspath(shutil.which("bwrap") or "bwrap"), *_ISOLATION


def _try(*options: str) -> str | None:
    command = [*_bubblewrap(), *options, "/bin/sh", "-c", ":"]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        return error.strerror
    complaint = done.stderr.decode(errors="replace").strip() or f"status {done.returncode}"
    return complaint if done.returncode else None


@functools.cache
def _system() -> tuple[list[Path], list[str]]:
    """Give the system's real folders and files, and the options that make its links."""
    paths = [Path(found) for pattern in _SYSTEM for found in sorted(glob.glob(pattern))]
    links = [("--symlink", os.readlink(path), str(path)) for path in paths if path.is_symlink()]
    return [path for path in paths if not path.is_symlink()], [w for link in links for w in link]


@functools.cache
def _scratch() -> list[str]:
    """Bubblewrap before 0.7 cannot limit the size of a scratch folder."""
    usage = subprocess.run([_bubblewrap()[0], "--help"], capture_output=True).stdout
    return ["--size", str(SCRATCH_SIZE), "--tmpfs"] if b"--size" in usage else ["--tmpfs"]


def _layout(program: Program) -> list[str]:
    system, links = _system()
    shown = _outermost([*system, *program.visible], system)
    mounts = [(path, ["--ro-bind", str(path)]) for path in shown]
    mounts += [(path, ["--bind", str(path)]) for path in program.writable]
    masks = list(_masks(program, [*shown, *program.writable]))
    # What a mask covers and the program needs is shown again.
    needed = [path for path in program.visible if any(mask in path.parents for mask, _ in masks)]
    mounts += [*masks, *((path, ["--ro-bind", str(path)]) for path in needed)]
    words = [*links, "--proc", "/proc", "--dev", "/dev"]
    words += [*_scratch(), str(SCRATCH), *_scratch(), "/dev/shm"]
    for path, option in sorted(mounts, key=lambda mount: len(mount[0].parts)):
        words += [*option, str(path)]
    if program.copied:
        words += ["--ro-bind", str(program.copied), _ORIGINAL, *_scratch(), str(program.copied)]
    folder = str(program.folder or SCRATCH)
    words += ["--dir", folder, "--chdir", folder]
    for empty in ("/", "/dev", *(str(path) for path, option in masks if option == ["--tmpfs"])):
        words += ["--remount-ro", empty]
    return words


def _outermost(paths: list[Path], system: list[Path]) -> list[Path]:
    """Drop the paths that others bring with them, since each mount takes time."""
    texts = dict.fromkeys(map(os.path.normpath, paths))
    linked = set(_SYSTEM).difference(map(str, system))
    folders = tuple(f"{text}/" for text in (*texts, *linked))
    return [Path(text) for text in texts if not text.startswith(folders) and text not in linked]


@functools.lru_cache(maxsize=4)  # a class of thousands is hidden from each of its runs
def _in_order(paths: tuple[Path, ...]) -> list[str]:
    return sorted(set(map(str, paths)))


def _masks(program: Program, shown: list[Path]) -> Iterator[tuple[Path, list[str]]]:
    """Cover each hidden path wherever it would show through. `hidden` holds no links."""
    if not program.hidden:
        return
    hidden = _in_order(program.hidden)
    for place in shown:
        real = os.path.realpath(place) + "/"
        # The paths inside a folder sort together, since "0" is the character after "/".
        inside = hidden[bisect_left(hidden, real) : bisect_left(hidden, f"{real[:-1]}0")]
        own = {os.path.realpath(path) for path in program.visible} if inside else ()
        covered: tuple[str, ...] = ()
        for secret in inside:
            if secret in own or secret.startswith(covered):
                continue
            if os.path.isdir(secret):
                covered += (f"{secret}/",)
                yield place / secret.removeprefix(real), ["--tmpfs"]
            elif os.path.exists(secret):
                yield place / secret.removeprefix(real), ["--ro-bind", os.devnull]
