"""The hot loops, over flat buffers.

A kernel is an ordinary `.py` file. The `.pxd` beside it gives the C types, and Cython compiles the
pair at install. Compiled kernels check nothing, so their callers validate every index and size.

Directions are numbered clockwise from north, 0 to 3, and `offsets[direction]` is what a step adds
to an index. 4 to 7 are the diagonals: `4 + d` lies between `d` and the next direction clockwise.
"""

import os
import sys
from importlib.machinery import SOURCE_SUFFIXES, FileFinder, SourceFileLoader

if os.environ.get("MAZEKIT_UNCOMPILED", "0") not in ("", "0"):
    # Give each folder of kernels a finder that knows only source files.
    for folder, _, _ in os.walk(__path__[0]):
        sys.path_importer_cache[folder] = FileFinder(folder, (SourceFileLoader, SOURCE_SUFFIXES))


def is_compiled() -> bool:
    """Say whether the compiled kernels are the ones that run."""
    from importlib.util import find_spec  # only `--version` needs it, and it is slow to import

    spec = find_spec(f"{__name__}.search.bfs_distances")
    return spec is not None and not str(spec.origin).endswith(".py")
