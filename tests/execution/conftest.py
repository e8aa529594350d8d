import pytest

from mazekit.execution import no_sandbox_reason, prepare


@pytest.fixture(params=[True, False], ids=["sandboxed", "bare"])
def sandboxed(request):
    if request.param and no_sandbox_reason():
        pytest.skip(no_sandbox_reason())
    return request.param


@pytest.fixture
def make(tmp_path, sandboxed):
    """Make a program of some source text."""

    def make(text, name="main.py"):
        (tmp_path / name).write_text(text)
        return prepare(tmp_path / name, tmp_path / f"built-{name}", sandboxed=sandboxed).program

    return make
