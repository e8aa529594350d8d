"""Today's code opens what release 0.1.0 wrote, and does what it did. See record.py.

A later release may add JSON keys, options, parameters, exported files and lines of `info`, and may
choose another of the shortest routes with diagonal steps. changed.txt has today's output of the
commands that differ on purpose: the built-in explorers have been tuned, and the
built-in suites' mazes redrawn so that each tests one rule.
"""

import json
import os
import pickle
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import PIL
import pytest

import mazekit
from tests.release import library, transcript
from tests.release.transcript import PROBLEMS, run

pytestmark = pytest.mark.compiled

FACTS = json.loads(transcript.FACTS.read_text())
CHANGED = transcript.read(transcript.CHANGED)
WITH_COSTS = ("costed distances", "diagonal route")  # their pictures now show the costs too
RELEASE = FACTS["release"]["version"]


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return transcript.unpack(tmp_path_factory.mktemp("release"))


def assert_keeps(old, new):
    """Every key of `old`, at any depth, has the same value in `new`."""
    waiting = [("", old, new)]
    while waiting:
        place, was, now = waiting.pop()
        assert type(now) is type(was), place
        if isinstance(was, dict):
            assert was.keys() <= now.keys(), place
            waiting += [(f"{place}/{key}", was[key], now[key]) for key in was]
        elif isinstance(was, list):
            assert len(now) == len(was), place
            waiting += [(f"{place}/{at}", item, now[at]) for at, item in enumerate(was)]
        else:
            assert now == (pytest.approx(was, rel=1e-12) if isinstance(was, float) else was), place


def split(lines, mark):
    marked = [line[2:] for line in lines if line[0] == mark]
    return marked, [line for line in lines if line[0] != mark]


def assert_same_behaviour(command, old, new):
    words = command.split()
    if words[1] == "export":
        (old_files, old), (new_files, new) = split(old, ">"), split(new, ">")
        assert set(old_files) - set(new_files) == set()
    if words[1] == "show" and FACTS["release"]["pillow"] != PIL.__version__:
        # Another Pillow may draw letters differently, so only sizes and frames are compared.
        old, new = ([re.sub(r"^(> .*\.(png|gif) \S+) .*", r"\1", x) for x in y] for y in (old, new))
    (was, old_rest), (now, new_rest) = split(old, "|"), split(new, "|")
    assert new_rest == old_rest
    if "--json" in words and was:
        was, now = json.loads("\n".join(was)), json.loads("\n".join(now))
        assert_keeps({"length": was["length"]} if "--diagonal" in words else was, now)
    elif "--diagonal" in words:
        assert now[:1] == was[:1]
    elif words[1] == "info":
        assert [line for line in now if line in was] == was
    else:
        assert now == was


@pytest.fixture(scope="module")
def played(stored):
    """Run a whole transcript when the first of its commands is asked for."""
    results = {}

    def lines_of(file, command):
        if file not in results:
            results[file] = transcript.play(list(transcript.read(file)), stored)
        return results[file][command]

    return lines_of


@pytest.mark.parametrize(
    ("file", "command", "released"),
    [
        pytest.param(file, command, lines, id=command)
        for file in transcript.TRANSCRIPTS
        for command, lines in transcript.read(file).items()
    ],
)
def test_a_command_does_what_it_did(played, file, command, released):
    if "cpp" in file.name and not shutil.which("g++"):
        pytest.skip("there is no g++")
    assert_same_behaviour(command, CHANGED.get(command, released), played(file, command))


def test_every_command_keeps_its_options(stored):
    released = FACTS["options"]
    with ThreadPoolExecutor(3) as pool:
        today = pool.map(lambda command: transcript.options_of(command, stored), released)
    for (command, old), new in zip(released.items(), today, strict=True):
        assert set(old) - set(new) == set(), command


@pytest.mark.parametrize("protocol", library.PROTOCOLS)
@pytest.mark.parametrize("name", FACTS["objects"])
def test_a_pickle_opens_whole(stored, name, protocol):
    thing = pickle.loads((stored / f"pickles/{name}.{protocol}").read_bytes())
    again = pickle.loads(pickle.dumps(thing))
    assert_keeps(FACTS["objects"][name], library.facts_of(thing))
    assert_keeps(FACTS["objects"][name], library.facts_of(again))


def test_the_library_gives_what_it_gave(stored):
    for name, thing in library.samples(stored).items():
        old = pickle.loads((stored / f"pickles/{name}.5").read_bytes())
        assert type(old) is type(thing), name
        if isinstance(thing, mazekit.Exploration):  # its trace may be a cheaper one
            assert len(thing.route or ()) == len(old.route or ()), name
            continue
        if isinstance(thing, mazekit.Maze | mazekit.Field | mazekit.Route | tuple):
            assert old == thing, name
        if hasattr(thing, "_repr_mimebundle_") and name not in WITH_COSTS:
            assert old._repr_mimebundle_() == thing._repr_mimebundle_(), name
        assert_keeps({name: FACTS["objects"][name]}, {name: library.facts_of(thing)})


def test_a_seed_gives_the_same_maze():
    assert library.seeded_mazes() == FACTS["mazes"]


@pytest.mark.parametrize("name", FACTS["interface"])
def test_a_public_name_accepts_what_it_did(name):
    old, new = FACTS["interface"][name], library.interface()[name]
    if old is None:
        return
    positional = [each for each in old if each[1] != "KEYWORD_ONLY"]
    today = {parameter: (kind, default) for parameter, kind, default in new}
    assert [each[0] for each in new[: len(positional)]] == [each[0] for each in positional]
    for parameter, kind, default in old:
        kind_now, default_now = today.pop(parameter)
        assert kind_now in (kind, "POSITIONAL_OR_KEYWORD"), parameter
        assert default in (None, default_now), parameter
    assert all(default or kind.startswith("VAR_") for kind, default in today.values())


@pytest.mark.parametrize("name", ["goal", "bricks"])
def test_a_converted_png_is_the_whole_maze(stored, name):
    assert mazekit.load(stored / f"{name}.png") == mazekit.load(stored / f"{name}.txt")


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_stored_suite_is_recognised_and_replaced(stored, tmp_path, problem):
    shutil.copytree(stored / "suites" / problem, tmp_path / "old")
    for name in ("old", "new"):
        assert run(f"mazekit cases {problem} {name} --max-size 5 --seed 9", tmp_path)[0] == 0
    assert sorted(os.listdir(tmp_path / "old")) == sorted(os.listdir(tmp_path / "new"))


def regrade(problem, folder, version=None, submissions=None):
    submissions = submissions or FACTS["journals"][problem]["submissions"]
    status, output, messages = run(
        f"{transcript.grade_command(problem)} {submissions}", folder, version
    )
    assert status == 1, messages
    return json.loads(output), messages


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_journal_holds_every_record_and_verdict(stored, problem):
    lines = (stored / f"{problem}.journal").read_text().splitlines()[1:]
    records = [json.loads(line)[1] for line in lines if line]
    assert {kind for record in records for kind in record} == {"Build", "Trial", "Example"}
    graded = FACTS["journals"][problem]["output"]["submissions"]
    assert len({submission["verdict"] for submission in graded}) == 7  # judge_error is never saved


@pytest.mark.parametrize("problem", PROBLEMS)
def test_grading_resumes_from_a_journal(tmp_path, problem):
    """A journal's keys cover the version, so today's code claims to be the release."""
    journal = transcript.unpack(tmp_path) / f"{problem}.journal"
    before = journal.read_bytes()
    output, messages = regrade(problem, tmp_path, RELEASE)
    assert messages == "mazekit: 16 of 16 results are saved from an earlier run.\n"
    assert journal.read_bytes() == before  # any build, run or shrinking would have added to it
    assert_keeps(FACTS["journals"][problem]["output"], output)


def test_todays_version_grades_with_a_released_journal_and_keeps_its_records(tmp_path):
    journal = transcript.unpack(tmp_path) / "monster.journal"
    before = journal.read_bytes()
    output, _ = regrade("monster", tmp_path, submissions="monster.py wrong.py")
    released = FACTS["journals"]["monster"]["output"]["submissions"]
    assert_keeps(released[:2], output["submissions"])
    assert journal.read_bytes().startswith(before)
