"""Workers and resumption, with real processes and signals."""

import json
import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ARTICLE, COMMAND, json_rows, wait_until, write_jsonl

from keystrata.batch.pool import usable_workers
from keystrata.batch.resume import file_digest
from keystrata.engine import Engine
from keystrata.runtime import ENGLISH_FOLDER


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """An input with a bad row, and its output from one unbroken run."""
    folder = tmp_path_factory.mktemp("corpus")
    rows = [{"id": n, "text": f"Café {n}. {ARTICLE[n % 300 :]}"} for n in range(1200)]
    path = write_jsonl(folder / "in.jsonl", [{"id": "bad"}, *rows])
    result = subprocess.run([*COMMAND, "extract", path, "--format", "jsonl"], capture_output=True)
    return path, result.stdout


def launched(path, output, *flags):
    return subprocess.Popen(
        [*COMMAND, "extract", path, "--output", output, *flags],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # Tests run as a shell's background job would hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def started(path, output, *flags):
    process = launched(path, output, *flags)
    wait_until(lambda: output.exists() and output.stat().st_size > 10_000)
    return process


def workers_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    return [
        int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]


@pytest.mark.parametrize("form", ["jsonl", "html"])
def test_two_workers_give_the_same_bytes(cli, corpus, form):
    one, two = (cli("extract", corpus[0], "--format", form, "--workers", n)[:2] for n in (1, 2))
    assert one == two
    assert one[0] == 1


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [
        (lambda process: os.killpg(process.pid, signal.SIGINT), 130, "interrupted"),
        (lambda process: process.kill(), -9, ""),
        (
            lambda process: os.kill(workers_of(process)[0], signal.SIGKILL),
            1,
            "a worker process died",
        ),
    ],
    ids=["Ctrl-C", "killed", "worker killed"],
)
def test_resume_after_a_stop(cli, corpus, tmp_path, stop, status, message):
    (path, whole), output = corpus, tmp_path / "out.jsonl"
    process = started(path, output, "--workers", "2")
    stop(process)
    messages = process.communicate(timeout=30)[1]  # returns only once the workers are gone too
    assert process.returncode == status
    assert message in messages
    assert "Traceback" not in messages
    assert len(output.read_bytes()) < len(whole)
    assert cli("extract", path, "--output", output, "--resume")[0] == 1
    assert output.read_bytes() == whole


def test_ctrl_c_does_not_reach_a_starting_worker(corpus, tmp_path):
    (path, whole), output = corpus, tmp_path / "out.jsonl"
    process = launched(path, output, "--workers", "2")
    wait_until(lambda: workers_of(process))
    os.kill(workers_of(process)[0], signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert output.read_bytes() == whole


def test_resume_after_a_full_disk_redoes_nothing(cli, corpus, tmp_path, monkeypatch):
    (path, whole), output = corpus, tmp_path / "out.jsonl"
    room = len(whole) - 2500
    result = subprocess.run(
        [*COMMAND, "extract", path, "--output", output],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 1
    assert "check the path and the free space" in result.stderr

    work, calls = Engine.run, []

    def counted(engine, documents, *options):
        calls.extend(documents)
        return work(engine, documents, *options)

    monkeypatch.setattr(Engine, "run", counted)
    for _ in range(2):  # a finished output is left alone
        cli("extract", path, "--output", output, "--resume")
        assert output.read_bytes() == whole
        assert len(calls) == whole[room:].count(b"\n")


def test_resume_refuses_other_input_or_options(cli, tmp_path):
    path, output = write_jsonl(tmp_path / "in.jsonl", [{"text": "sun"}]), tmp_path / "out.jsonl"
    (stops := tmp_path / "stops.txt").write_text("wind")
    call = ["extract", path, "--output", output, "--resume", "--stop-phrases", stops]
    assert cli(*call)[0] == 0
    written = output.read_bytes()
    assert "--top-k has changed" in cli(*call, "--top-k", "all")[2]
    assert "has changed since" in cli(*call[:2], path, *call[2:])[2]
    write_jsonl(path, [{"text": "sea"}])
    assert f"the input {path} has changed" in cli(*call)[2]
    stops.write_text("tide")
    assert "--stop-phrases-file has changed" in cli(*call)[2]
    next(tmp_path.glob(".*.json")).unlink()
    assert "the record of its run" in cli(*call)[2]
    assert output.read_bytes() == written


def test_a_run_of_the_first_release_goes_on_without_the_empty_rows_that_it_left_out(cli, tmp_path):
    path, output = tmp_path / "in.csv", tmp_path / "out.jsonl"
    path.write_text('text\nthe sun\n""\nthe sea\nthe sand\n')
    output.write_text('{"id": 1, "keyphrases": []}\n{"id": 2, "keyphrases": []}\n')
    record = {"format_version": 1, "options": {}, "inputs": [[str(path), file_digest(path)]]}
    (tmp_path / ".out.jsonl.keystrata.json").write_text(json.dumps(record))
    cli("extract", path, "--output", output, "--resume", "--model", "strata-1")
    rest = map(json.loads, output.read_text().splitlines()[2:])
    assert [(row["id"], row["keyphrases"][0]["text"]) for row in rest] == [(3, "sand")]


@pytest.mark.filterwarnings("always")
def test_a_record_of_format_version_1_is_read(cli, tmp_path):
    path, output = write_jsonl(tmp_path / "in.jsonl", [{"text": "sun"}] * 2), tmp_path / "out.jsonl"
    output.write_text('{"id": 1, "keyphrases": []}\n{"id": 2, "key')
    record = {
        "format_version": 1,
        "options": {"top_k": 3},
        "inputs": [[str(path), file_digest(path)]],
    }
    (tmp_path / ".out.jsonl.keystrata.json").write_text(json.dumps(record))
    call = ["extract", path, "--output", output, "--resume", "--top-k", 3]
    assert cli(*call, "--model", "strata-1")[::2] == (0, "keystrata: resuming after 1 documents\n")
    status, _, messages = cli(*call)
    assert (status, "resume with --model strata-1" in messages) == (0, True)
    assert [len(json.loads(line)["keyphrases"]) for line in output.read_text().splitlines()] == [
        0,
        1,
    ]


def test_an_output_that_is_an_input_is_refused(cli, tmp_path):
    path = write_jsonl(tmp_path / "in.jsonl", [{"text": "sun"}])
    (tmp_path / "link.jsonl").hardlink_to(path)
    assert "is also an input" in cli("extract", path, "--output", tmp_path / "link.jsonl")[2]
    assert (
        "is in the input folder" in cli("extract", tmp_path, "--summary", tmp_path / "new.csv")[2]
    )
    assert "is also an input" in cli("extract", tmp_path / "i*.jsonl", "--output", path)[2]
    assert json.loads(path.read_text()) == {"text": "sun"}


def test_a_second_run_on_one_output_is_refused(cli, corpus, tmp_path):
    (path, whole), output = corpus, tmp_path / "out.jsonl"
    process = started(path, output, "--resume")
    process.send_signal(signal.SIGSTOP)
    try:
        refusals = [cli("extract", path, "--output", output, *f) for f in (["--resume"], [])]
    finally:
        process.send_signal(signal.SIGCONT)
    assert [(s, "another run is writing" in message) for s, _, message in refusals] == [
        (1, True)
    ] * 2
    process.communicate(timeout=120)
    assert output.read_bytes() == whole


@pytest.mark.filterwarnings("always")
def test_resume_says_that_the_default_model_has_changed(cli, tmp_path):
    path, output = write_jsonl(tmp_path / "in.jsonl", [{"text": "sun"}] * 2), tmp_path / "out.jsonl"
    call = ["extract", path, "--output", output, "--resume"]
    cli(*call)
    assert "changed" not in cli(*call)[2]
    assert cli(*call, "--model", ENGLISH_FOLDER)[::2] == (
        0,
        "keystrata: resuming after 2 documents\n",
    )

    record = tmp_path / ".out.jsonl.keystrata.json"
    stored = json.loads(record.read_text())
    for change in ({"shipped": dict.fromkeys(stored["shipped"], "older")}, {"network": "older"}):
        record.write_text(json.dumps(stored | change))
        status, _, messages = cli(*call)
        assert (status, "the default model has changed" in messages) == (0, True)
    assert "--model has changed" in cli(*call, "--model", ENGLISH_FOLDER)[2]


def test_a_run_begun_under_another_extension_is_finished_as_jsonl(cli, tmp_path):
    path, output = write_jsonl(tmp_path / "in.jsonl", [{"text": "sun"}] * 2), tmp_path / "out.json"
    assert "needs --format jsonl" in cli("extract", path, "--output", output, "--resume")[2]
    cli("extract", path, "--output", output, "--format", "jsonl")
    whole = output.read_bytes()
    output.write_bytes(whole[:-5])
    assert cli("extract", path, "--output", output, "--resume")[0] == 0
    assert output.read_bytes() == whole


def test_resume_tells_our_errors_from_a_kept_column_of_that_name(cli, tmp_path):
    path = write_jsonl(tmp_path / "in.jsonl", [{"text": "sun", "error": "E42"}])
    call = ["extract", path, "--output", tmp_path / "out.jsonl", "--keep-columns", "--resume"]
    assert [cli(*call)[0] for _ in range(2)] == [0, 0]


def test_a_document_that_runs_out_of_memory_fails_alone(cli, tmp_path, monkeypatch):
    def as_line(row):
        if row["id"] == 2 and "error" not in row:
            raise MemoryError
        return json.dumps(row) + "\n"

    monkeypatch.setattr("keystrata.output.jsonl.as_line", as_line)
    path = write_jsonl(tmp_path / "in.jsonl", [{"text": "sun"}] * 4)
    status, output, messages = cli("extract", path, "--format", "jsonl")
    assert [len(row["keyphrases"]) for row in json_rows(output)] == [1, 0, 1, 1]
    assert (status, "line 2: there is not enough memory" in messages) == (1, True)


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert [usable_workers(count) for count in (8, 64)] == [8, 61]


def test_a_network_that_runs_out_of_memory_fails_one_document(tmp_path):
    texts = ["Solar power", "a b c d " * 20_000, "Wind farms"]
    path = write_jsonl(tmp_path / "in.jsonl", [{"text": text} for text in texts])
    # No memory is left while a network runs on a long text.
    script = """
import resource, sys
from keystrata import runtime
from keystrata.cli.main import main
run = runtime.InferenceSession.run
def cramped(*arguments):
    used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
    usual = resource.getrlimit(resource.RLIMIT_AS)
    if sum(array.size for array in arguments[2].values()) > 10_000:
        resource.setrlimit(resource.RLIMIT_AS, (used, usual[1]))
    try:
        return run(*arguments)
    finally:
        resource.setrlimit(resource.RLIMIT_AS, usual)
runtime.InferenceSession.run = cramped
sys.exit(main(sys.argv[1:]))
"""
    command = [sys.executable, "-c", script, "extract", path, "--format", "jsonl"]
    result = subprocess.run([*command, "--model", "strata-1"], capture_output=True, text=True)
    assert [len(row["keyphrases"]) > 0 for row in json_rows(result.stdout)] == [True, False, True]
    assert (result.returncode, "line 2: there is not enough memory" in result.stderr) == (1, True)
