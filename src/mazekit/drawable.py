"""The base class that lets a maze or a result draw itself in a notebook."""

from typing import Any


class Drawable:
    __slots__ = ()

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        # The one import from a higher layer, declared in pyproject.toml. Only notebooks run it.
        from mazekit.render import mime_bundle

        return mime_bundle(self)
