"""Record what a release writes. From the root of the repository, with that release's Python:

    RELEASE/.venv/bin/python -m tests.release.record

It needs gcc, g++ and bubblewrap. To pin another command, add its `$` line to a transcript first.
Never record with unreleased code: the tests would then compare it with itself.
"""

import json
import pickle
import re
import shutil
import tempfile
import zipfile
from pathlib import Path

import PIL

import mazekit
from tests.release import library, transcript
from tests.release.transcript import PROBLEMS, run

EXAMPLES = Path(mazekit.__file__).resolve().parents[2] / "examples"
FAULTY = {
    "wrong.py": "print('0 0')\n",
    "slow.py": "import time\ntime.sleep(60)\n",
    "hungry.py": "import time\nheld = b'x' * (200 << 20)\ntime.sleep(60)\n",
    "loud.py": "import sys\nwhile True:\n    sys.stderr.write('x' * 65536)\n",
    "crash.py": "raise SystemExit('gave up')\n",
    "broken.c": "int main(void) { return }\n",
    "warned.c": "int main(void) { int unused; return 0; }\n",
}
INPUTS = {
    "sealed.txt": "#######\n#S # X#\n#######\n",
    "unknown.txt": "#####\n#S?X#\n#####\n",
    "ragged.txt": "#####\n#S X#\n####\n",
    "empty.txt": "",
    "cramped.txt": "3 4\n####\n#p.#\n####\n",
    "swapped.txt": "5 3\n#####\n#p.7#\n#####\n",
    "illegal.txt": "#####\n#pm..\n#####\n",
    "puzzle.txt": "S.#\n..E\n",
    "cs50.txt": "##B#\n#  #\nA ##\n",
    "pacman.txt": "%%%%%\n%P .%\n%%%%%\n",
    "numbers.txt": "[[0, 1, 0], [0, 0, 0]]\n",
    "mouse.txt": "+--+--+\n|     |\n+  +  +\n|S |G |\n+--+--+\n",
    "mms.txt": "0 0 1 0 1 1\n0 1 1 1 0 1\n1 0 1 1 1 1\n1 1 1 1 1 0\n",
    "pyamaze.csv": 'cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n',
    "room.txt": "b bb\nb  b\nb sb\nbbbb\n",
    "room.right": "-1 3 -1 -1\n-1 2 1 -1\n-1 1 0 -1\n-1 -1 -1 -1\n",
    "room.wrong": "-1 3 -1 -1  -1 2 3 -1  -1 1 0 -1  -1 -1 -1 -1\n",
    "monster.right": "3 2\n2\n",
    "monster.wrong": "2 5\n6\n",
    "path.right": "S2 E2 S2 E6 N2 E2 S2 E2\n",
    "path.wrong": "S2 E4 S2\n",
}
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def write_inputs(folder):
    shutil.copytree(
        EXAMPLES, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__")
    )
    for name, text in {**INPUTS, **FAULTY}.items():
        (folder / name).write_text(text)
    messy = "Café 3\r\n\r\n  #####\r\n  #s\xa0x#   s = start\r\n  #####"
    for encoding in ENCODINGS:
        (folder / f"{encoding}.txt").write_bytes(messy.encode(encoding))
    student = (folder / "student.py").read_text()
    (folder / "monster.py").write_text(student.replace(" and not smells", ""))
    shutil.copy(folder / "class/submission-01.py", folder / "distances.py")


def write_products(folder):
    commands = [
        *(f"convert {name}.txt --to png -o {name}.png" for name in ("goal", "bricks", "treasure")),
        *(f"kit {language} kit-{language}" for language in ("python", "cpp")),
        *(f"cases {problem} suites/{problem} --max-size 6" for problem in PROBLEMS),
    ]
    for command in commands:
        assert run(f"mazekit {command}", folder)[0] == 0, command
    shutil.copy(folder / "kit-python/solver.py", folder / "path.py")
    for problem in PROBLEMS:
        (few := folder / "few" / problem).mkdir(parents=True)
        for case in sorted((folder / "suites" / problem).glob("*.in"))[-2:]:
            shutil.copy(case, few)
    (folder / "pickles").mkdir()
    for name, thing in library.samples(folder).items():
        for protocol in library.PROTOCOLS:
            (folder / f"pickles/{name}.{protocol}").write_bytes(pickle.dumps(thing, protocol))


def write_journal(problem, folder):
    submissions = " ".join([f"{problem}.py", *FAULTY])
    _, output, _ = run(f"{transcript.grade_command(problem)} {submissions}", folder)
    return {"submissions": submissions, "output": json.loads(output)}


def pack(folder):
    with zipfile.ZipFile(transcript.ARCHIVE, "w") as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            name, content = file.relative_to(folder).as_posix(), file.read_bytes()
            assert not re.search(rb"/(tmp|home|work|usr)/", content) or "kit" in name, name
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def main():
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        folder = Path(first)
        write_inputs(folder)
        write_products(folder)
        commands = re.findall(r"(?m)^  ([a-z]+)  ", run("mazekit --help", folder)[1])
        facts = {
            "release": {"version": mazekit.__version__, "pillow": PIL.__version__},
            "journals": {problem: write_journal(problem, folder) for problem in PROBLEMS},
            "objects": {k: library.facts_of(v) for k, v in library.samples(folder).items()},
            "mazes": library.seeded_mazes(),
            "interface": library.interface(),
            "options": {name: transcript.options_of(name, folder) for name in ["", *commands]},
        }
        transcript.FACTS.write_text(_an_entry_a_line(facts))
        pack(folder)
        folder = transcript.unpack(Path(second))
        for file in transcript.TRANSCRIPTS:
            transcript.write(file, transcript.play(list(transcript.read(file)), folder))


def _an_entry_a_line(facts):
    sections = []
    for title, entries in facts.items():
        lines = ",\n".join(f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in entries.items())
        sections.append(f'"{title}": {{\n{lines}\n}}')
    return "{\n" + ",\n".join(sections) + "\n}\n"


if __name__ == "__main__":
    main()
