"""What lets a maze or a result draw itself in a notebook."""

from importlib import import_module
from typing import Any


class Drawable:
    __slots__ = ()

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        # Drawing is a higher layer, and only a notebook should pay for loading it.
        return import_module("mazekit.render.notebook").mime_bundle(self)
