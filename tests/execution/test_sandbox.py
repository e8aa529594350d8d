"""What a sandboxed program can and cannot reach."""

import socket

import pytest

from mazekit.execution import BuildError, Limits, prepare, run
from tests.execution import NEEDS_SANDBOX

pytestmark = [pytest.mark.compiled, NEEDS_SANDBOX]
READER = """
import sys
for name in sys.argv[1:]:
    try: print(open(name).read())
    except OSError: print("refused")
"""


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return [folder / name for name in files]


def test_a_file_does_not_bring_its_neighbours(tmp_path):
    reader, secret = write(tmp_path, {"reader.py": READER, "secret": "secret"})
    program = prepare(reader, tmp_path / "built").program.with_arguments(secret)
    assert run(program, Limits()).stdout == b"refused\n"


def test_secrets_are_hidden_inside_what_is_visible(tmp_path):
    names = ["open", "maze", "rival/main.py", "cases/1.ans", "cases/1.in"]
    files = write(tmp_path / "system", {name: name for name in names})
    (tmp_path / "link").symlink_to(tmp_path / "system")
    hidden = [tmp_path / "link" / name for name in ("maze", "rival", "rival/main.py", "cases")]
    (reader,) = write(tmp_path, {"reader.py": READER})
    program = prepare(reader, tmp_path / "built", hidden=hidden).program
    program = program.showing(tmp_path / "system", tmp_path / "link", files[-1])
    result = run(program.with_arguments(*files, hidden[0]), Limits())
    assert result.stdout.split() == [b"open", *[b"refused"] * 3, b"cases/1.in", b"refused"]


def test_a_folder_brings_no_secret_by_copy_or_link(tmp_path):
    files = {"own/main.py": READER, "own/data": "data", "own/maze": "maze", "answer": "answer"}
    *_, maze, answer = write(tmp_path, files)
    (tmp_path / "own/link").symlink_to(answer)
    program = prepare(tmp_path / "own", tmp_path / "built", hidden=[maze, tmp_path / "own"]).program
    result = run(program.with_arguments("data", "maze", "link"), Limits())
    assert result.stdout.split() == [b"data", b"refused", b"refused"]


def test_a_build_sees_no_secret(tmp_path):
    answer = tmp_path / "answer.h"
    source, _ = write(tmp_path, {"peek.c": f'#include "{answer}"', answer.name: "int main(){}"})
    with pytest.raises(BuildError) as caught:
        prepare(source, tmp_path / "built")
    assert "No such file" in caught.value.log


def test_only_the_scratch_folder_can_be_written(tmp_path):
    text = "open('note', 'w').close(); print('noted'); open(__file__, 'w')"
    (source,) = write(tmp_path, {"writer.py": text})
    result = run(prepare(source, tmp_path / "built").program, Limits())
    assert result.stdout == b"noted\n"
    assert b"Read-only" in result.stderr


def test_each_run_of_a_folder_has_its_own_copy(tmp_path):
    text = "print(open('log').read()); open('log', 'w').write('new'); open('more', 'w')"
    write(tmp_path, {"own/main.py": text, "own/log": "old"})
    program = prepare(tmp_path / "own", tmp_path / "it's built").program
    results = [run(program, Limits()) for _ in range(2)]
    assert [(result.outcome, result.stdout) for result in results] == [("ok", b"old\n")] * 2
    assert not (tmp_path / "it's built/more").exists()


@pytest.mark.parametrize("step", ["truncate -s 9M big", "seq 501 | xargs touch", "mkdir -m 0 shut"])
def test_a_folder_that_is_hard_to_copy_is_read_only(tmp_path, step):
    text = "print('ran'); open('note', 'w')"
    write(tmp_path, {"own/main.py": text, "own/Makefile": f"all:\n\tmkdir .a; cd .a; {step}\n"})
    result = run(prepare(tmp_path / "own", tmp_path / "built").program, Limits())
    assert result.stdout == b"ran\n"
    assert b"Read-only" in result.stderr


def test_the_environment_is_not_passed_on(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_SECRET", "1")
    (source,) = write(tmp_path, {"main.py": "import os; print('COURSE_SECRET' in os.environ)"})
    assert run(prepare(source, tmp_path / "built").program, Limits()).stdout == b"False\n"


def test_there_is_no_network(make, sandboxed):
    with socket.create_server(("127.0.0.1", 0)) as server:
        program = make(f"import socket; socket.create_connection({server.getsockname()}).close()")
        assert run(program, Limits()).outcome == ("crash" if sandboxed else "ok")
