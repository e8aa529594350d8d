"""One character for each value, such as `200` or `true`, so that any grid can be a string."""

import re

PADDING = " \t\"'"
_FIRST_CODE, _MOST_CODES = 0xE000, 4096  # in Unicode's private use area


class Codes(dict[object, str]):
    """Gives each token its character. `names` leads back from those that stand for longer ones."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self._codes: dict[str, str] = {}

    def __missing__(self, token: object) -> str:
        name = plain_token(str(token))
        if len(name) > 1:
            unused = chr(_FIRST_CODE + min(len(self._codes), _MOST_CODES))
            code = self._codes.setdefault(name, unused)
            self.names.setdefault(code, name)
            name = code
        self[token] = name
        return name


def plain_token(token: str) -> str:
    """Drop quotes and padding, and write 1.0 as 1. An empty field is a space."""
    name = token.strip()
    name = name if len(name) == 1 else name.strip(PADDING) or " "
    if len(name) > 1 and not name.isdigit() and is_number(name) and float(name).is_integer():
        return str(int(float(name)))
    return name


def is_number(token: str) -> bool:
    if token.isdecimal():  # which needs no pattern to be compiled
        return len(token) < 30 and (token == "0" or token[0] != "0")
    is_short_number = len(token) < 30 and token[:1] in "-0123456789"
    return is_short_number and bool(re.fullmatch(r"-?(0|[1-9]\d*)(\.\d*)?([eE][-+]\d+)?", token))
