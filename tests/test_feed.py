"""Groups from files and from real pipes."""

import json
import os
import signal
import subprocess
import threading

import pytest
from conftest import COMMAND, wait_until, write_jsonl

from keystrata.batch.feed import Feed
from keystrata.engine import GROUP_DOCUMENTS
from keystrata.io.options import ReadOptions


def paced(path, seconds_each):
    feed = Feed([str(path)], ReadOptions())
    for group in filter(None, feed):
        feed.pace(len(group), len(group) * seconds_each)
        yield [item.document.id for item in group]


def test_groups_grow_only_while_they_are_quick(tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [{"text": "sun"}] * 4 * GROUP_DOCUMENTS)
    sizes = list(map(len, paced(path, seconds_each=0)))
    assert (sizes[:3], max(sizes)) == ([1, 2, 4], GROUP_DOCUMENTS)
    assert set(map(len, paced(path, seconds_each=1))) == {1}


def test_a_fast_pipe_gives_groups_and_loses_nothing(tmp_path):
    os.mkfifo(path := tmp_path / "a.jsonl")
    threading.Thread(target=write_jsonl, args=[path, [{"text": "sun"}] * 2000], daemon=True).start()
    groups = list(paced(path, seconds_each=0))
    assert [number for group in groups for number in group] == list(range(1, 2001))
    assert len(groups) < 200


def piped(*flags):
    return subprocess.Popen(
        [*COMMAND, "extract", "--input-format", "jsonl", *map(str, flags)],
        **dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE),
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def send(process, text):
    print(json.dumps({"text": text}), file=process.stdin, flush=True)


@pytest.mark.parametrize(("form", "workers"), [("jsonl", 1), ("jsonl", 2), ("csv", 1)])
def test_a_slow_pipe_is_answered_line_by_line(form, workers):
    with piped("--format", form, "--workers", workers) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            for number, text in enumerate(["sun", "wind", "tide", "coal", "peat"]):
                send(process, text)
                if form == "csv" and number == 0:
                    assert process.stdout.readline().endswith(",error,language,warnings\n")
                assert text in process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert (process.wait(), process.stderr.read().splitlines()[-1]) == (
                130,
                "keystrata: interrupted",
            )
        finally:
            watchdog.cancel()


def test_a_pipe_fills_a_new_file_as_it_goes_but_spares_an_earlier_one(tmp_path):
    output = tmp_path / "out.jsonl"
    with piped("--output", output) as process:
        send(process, "sun")
        wait_until(lambda: output.exists() and output.read_text().endswith("\n"))
    earlier = output.read_text()
    with piped("--output", output) as process:
        send(process, "wind")
        send(process, [])
        while "make it a string" not in (message := process.stderr.readline()):
            assert message
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert ("sun" in earlier, output.read_text()) == (True, earlier)
