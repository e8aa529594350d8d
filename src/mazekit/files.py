"""Writing files safely."""

import os
import stat
from contextlib import suppress


def replace_file(path: str | os.PathLike[str], content: bytes) -> None:
    """Replace a file whole or not at all, keeping its permissions and any link to it."""
    try:
        _replace(os.fspath(path), content)
    except OSError as error:
        error.filename = os.fspath(path)  # not the name of the temporary
        raise


def _replace(path: str, content: bytes) -> None:
    mode = os.stat(path).st_mode if os.path.exists(path) else None
    if mode is not None and not stat.S_ISREG(mode):  # a device or a pipe can only be written to
        with open(path, "wb") as stream:
            stream.write(content)
        return
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".mazekit-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            os.chmod(temporary, stat.S_IMODE(mode))
        os.replace(temporary, target)
    finally:
        with suppress(OSError):
            os.remove(temporary)
