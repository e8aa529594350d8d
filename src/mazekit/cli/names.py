"""Short names for files, folders and commands."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path


def distinct_names(sources: Sequence[str], reserved: Collection[str] = ()) -> list[str]:
    """Name each path by as little of its end as tells it from the rest, and number any repeats.

    A command, or a word that is `reserved`, is its own name.
    """
    parts = [
        Path(os.path.abspath(source)).parts
        if source not in reserved and os.path.exists(source)
        else (source,)
        for source in sources
    ]
    unique = set(parts)
    endings = Counter(path[-length:] for path in unique for length in range(1, len(path) + 1))
    names: dict[str, None] = {}
    for path in parts:
        tails = (path[-length:] for length in range(1, len(path) + 1))
        name = short = os.path.join(*next((tail for tail in tails if endings[tail] == 1), path))
        repeat = 1
        while name in names:
            repeat += 1
            name = f"{short} ({repeat})"
        names[name] = None
    return list(names)
