import os
import signal
import subprocess
import warnings
from functools import partial

import pytest
from conftest import ARTICLE, COMMAND, json_rows, wait_until, write_jsonl
from test_output import ENGLISH_ONLY, FOREIGN

from keystrata.batch.cluster import cluster_workers

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def cluster():
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    # With the dashboard off, the scheduler still answers HTTP, by default on every interface.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **options
        ) as local,
        Client(local) as client,
    ):
        yield client


def shard_ids(folder):
    return [
        row["id"] for path in sorted(folder.glob("*.jsonl")) for row in json_rows(path.read_text())
    ]


def test_a_killed_worker_loses_and_doubles_nothing(cli, cluster, tmp_path):
    import pandas

    (inputs := tmp_path / "in").mkdir()
    parts = [[{"id": 500 * part + n, "text": ARTICLE} for n in range(500)] for part in range(4)]
    for part, rows in enumerate(parts[:3]):
        write_jsonl(inputs / f"part{part}.jsonl", rows)
    pandas.DataFrame(parts[3]).to_parquet(inputs / "part3.parquet")
    output, pids = tmp_path / "out", cluster.run(os.getpid)
    call = ["extract", inputs, "--scheduler", cluster.scheduler.address, "--output", output]

    process = subprocess.Popen([*COMMAND, *call])
    wait_until(lambda: len(list(output.glob(".*.partial"))) == 2)
    os.kill(next(iter(pids.values())), signal.SIGKILL)
    assert process.wait(120) == 0
    assert shard_ids(output) == list(range(2000))
    assert not list(output.glob(".*.partial"))

    first, *others = sorted(output.glob("*.jsonl"))
    assert first.read_text() == cli("extract", inputs / "part0.jsonl", "--format", "jsonl")[1]
    first.unlink()
    times = [path.stat().st_mtime_ns for path in others]
    assert cli(*call)[::2] == (0, "keystrata: 4 shards are finished, 3 by earlier runs\n")
    assert shard_ids(output) == list(range(2000))
    assert [path.stat().st_mtime_ns for path in others] == times

    assert "--top-k has changed" in cli(*call, "--top-k", 3)[2]
    write_jsonl(inputs / "part1.jsonl", [])
    assert "part1.jsonl has changed" in cli(*call)[2]


def test_a_failed_document_shows_in_the_status_of_every_run(cli, cluster, tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [{"text": "sun"}, {}])
    call = ["extract", path, "--scheduler", cluster.scheduler.address, "--output", tmp_path / "out"]
    for _ in range(2):
        status, _, messages = cli(*call)
        assert status == 1
        assert f"1 documents of {path} failed" in messages


def test_a_renamed_input_is_not_doubled(cli, cluster, tmp_path):
    (inputs := tmp_path / "in").mkdir()
    first, second = (
        write_jsonl(inputs / f"{n}.jsonl", [{"id": n, "text": n}]) for n in ("a", "bb")
    )
    output = tmp_path / "out"
    call = ["extract", inputs, "--scheduler", cluster.scheduler.address, "--output", output]
    cli(*call)
    first.rename(inputs / "c.jsonl")
    assert cli(*call)[::2] == (0, "keystrata: 2 shards are finished, 1 by earlier runs\n")
    assert shard_ids(output) == ["bb", "a"]

    second.unlink()
    assert f"of {second}; they are kept" in cli(*call)[2]
    assert shard_ids(output) == ["bb", "a"]


def test_any_task_runs_in_order_and_its_warnings_come_home(cluster):
    task = partial(warnings.warn, stacklevel=1)
    with cluster_workers(cluster.scheduler.address) as workers:
        assert list(workers.map(sum, ([n, n] for n in range(40)))) == list(range(0, 80, 2))
        with pytest.warns(UserWarning, match="from afar"):
            list(workers.map(task, ["from afar"]))


def test_a_rows_warning_reaches_the_user_in_every_run(cli, cluster, tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [{"text": FOREIGN}])
    call = ["extract", path, *ENGLISH_ONLY, "--scheduler", cluster.scheduler.address]
    for output in ("one", "two", "three"):  # more than there are workers
        with warnings.catch_warnings(action="always"):
            assert "warning:" in cli(*call, "--output", tmp_path / output)[2]
