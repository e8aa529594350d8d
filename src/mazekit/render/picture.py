"""An overlay together with the style to draw it in: what every writer of a file takes."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from mazekit.render.scene import Appearance, Overlay, Scene

_FEWEST_FRAMES, _MOST_FRAMES = 12, 80
_CELLS_IN_ALL_FRAMES = 2**29  # a huge maze gets fewer frames


class Picture(NamedTuple):
    overlay: Overlay
    appearance: Appearance = Appearance()
    # Passes the frames through, given their number, and may show progress meanwhile.
    track: Callable[[Iterable[Scene], int], Iterable[Scene]] = lambda frames, _count: frames

    def scene(self) -> Scene:
        return self.overlay.scene()._replace(appearance=self.appearance)

    def frames(self, count: int | None = None) -> Iterator[Scene]:
        """Yield at most `count` frames, or by default as many as suit the maze's size."""
        cells = self.overlay.maze.rows * self.overlay.maze.cols
        count = count or min(max(_CELLS_IN_ALL_FRAMES // cells, _FEWEST_FRAMES), _MOST_FRAMES)
        for scene in self.track(self.overlay.frames(count), count):
            yield scene._replace(appearance=self.appearance)
