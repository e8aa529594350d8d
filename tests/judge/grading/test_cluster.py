"""The same marks from a Dask cluster on loopback."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from mazekit import MazeError
from mazekit.judge.grading.cluster import cluster_pool
from tests.execution.processes import eventually
from tests.helpers import BIN
from tests.judge.grading.classroom import RIGHT_C, graded, hand_in, marks, right_but

pytest.importorskip("distributed")
pytestmark = pytest.mark.compiled

# It lasts until its input ends, and then says how many tasks each worker did.
CLUSTER = """
import sys
from distributed import Client, LocalCluster
options = dict(host="127.0.0.1", protocol="tcp://", dashboard_address="127.0.0.1:0")
with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
    with Client(cluster) as client:
        print(*client.run(lambda dask_worker: dask_worker.state.executed_count).values())
"""


@contextmanager
def cluster(folder):
    folder.mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", CLUSTER],
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        yield process, process.stdout.readline().strip()


def test_two_workers_give_the_same_marks_with_no_shared_files(tmp_path):
    sources = hand_in(
        {
            "right.c": RIGHT_C,
            "broken.c": "int main( {",
            "wrong.sh": "echo 1 3 2",
            "hangs.py": right_but(2, "import time; time.sleep(60)"),
            "made/Makefile": "main: main.c\n",
            "made/main.c": RIGHT_C,
        }
    )
    words = [*sources, "--time-limit", 0.5]
    local = graded(*words)
    with cluster(tmp_path / "elsewhere") as (process, address):
        # The workers start in another folder, where these names lead nowhere.
        assert graded(*words, "--scheduler", address) == local
        (command,) = graded("sh wrong.sh", "--scheduler", address).values()
        tasks = process.communicate()[0].split()
    assert [int(count) > 0 for count in tasks] == [True, True]
    assert (command["verdict"], command["score"]) == ("judge_error", None)


def test_losing_the_cluster_costs_no_marks(tmp_path):
    started = str(tmp_path / "started")
    stall = f"import os, time; x = {started!r}; os.path.exists(x) or os.mkdir(x) or time.sleep(99)"
    words = [*hand_in({"stalls.py": right_but(2, stall)}), "--no-sandbox", "--time-limit", "100"]
    with cluster(tmp_path / "elsewhere") as (process, address):
        command = [BIN / "mazekit", "grade", "monster", "--cases", "cases", "--scheduler", address]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([*command, *words], **pipes) as grader:
            assert eventually(Path(started).exists)
            process.communicate()
            output, messages = grader.communicate(timeout=100)
    assert (grader.returncode, output) == (2, "")
    assert "lost the scheduler" in messages
    assert "Traceback" not in messages
    assert marks(graded(*words)) == {"stalls.py": ("accepted", 3)}


@pytest.mark.parametrize("address", ["", "nonsense://", "127.0.0.1"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(MazeError, match="not a scheduler's address"), cluster_pool(address, print):
        pass
