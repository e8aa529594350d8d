"""Reading the methods of a Java class file, as chapter 4 of the JVM specification lays it out."""

from io import BytesIO

_TEXT, _LONG, _DOUBLE = 1, 5, 6
# The size of each other kind of constant, by its tag. The rest take 4 bytes.
_SIZES = {_LONG: 8, _DOUBLE: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}

Member = tuple[int, bytes, bytes]  # its access flags, name and type descriptor


def methods_of(class_file: bytes) -> list[Member]:
    stream = BytesIO(class_file)
    stream.read(8)  # the magic number and the version
    texts = _constant_pool(stream)
    stream.read(6)  # the class's flags, name and superclass
    stream.read(2 * _number(stream))  # its interfaces
    _members(stream, texts)  # its fields
    return _members(stream, texts)


def _constant_pool(stream: BytesIO) -> dict[int, bytes]:
    """Give the texts among the constants, by their indices."""
    texts, index, count = {}, 1, _number(stream)
    while index < count:
        tag = _number(stream, 1)
        if tag == _TEXT:
            texts[index] = stream.read(_number(stream))
        else:
            stream.read(_SIZES.get(tag, 4))
        index += 2 if tag in (_LONG, _DOUBLE) else 1
    return texts


def _members(stream: BytesIO, texts: dict[int, bytes]) -> list[Member]:
    members = []
    for _ in range(_number(stream)):
        access, name, descriptor, attributes = (_number(stream) for _ in range(4))
        members.append((access, texts.get(name, b""), texts.get(descriptor, b"")))
        for _ in range(attributes):
            stream.read(2)  # its name
            stream.read(_number(stream, 4))
    return members


def _number(stream: BytesIO, size: int = 2) -> int:
    return int.from_bytes(stream.read(size))
