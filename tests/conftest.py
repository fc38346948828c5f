import json
import shutil
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

from keystrata import Encoding
from keystrata.cli.main import main
from keystrata.text.pieces import PIECES
from keystrata.text.word_vectors import piece_vectors
from keystrata.version1.tagger import first_vocabulary

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=100)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
ARTICLE = (ROOT / "examples" / "heat-pumps.txt").read_text(encoding="utf-8")
COMMAND = [sys.executable, "-m", "keystrata"]
TINY_ENCODER = "google/bert_uncased_L-2_H-128_A-2"


class StaticEncoder:
    """The shipped word-piece table as an encoder: real vectors, and no download."""

    def encode(self, sentences, max_pieces):
        words = [word for sentence in sentences for word in sentence][:max_pieces]
        pieces = first_vocabulary().records.table(words)[:, PIECES]
        vectors = piece_vectors()[pieces].sum(axis=1, dtype=np.float32) / 1024
        return Encoding(vectors, vectors.sum(axis=0) / max(len(words), 1))


def write_jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def json_rows(output):
    return [json.loads(line) for line in output.splitlines()]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def cli(capfd):
    """Runs the command; gives its status, its output and its messages."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return (status, *capfd.readouterr())

    return run


@pytest.fixture(scope="module")
def page():
    from playwright.sync_api import sync_playwright

    browser_path = shutil.which("chromium") or shutil.which("google-chrome")
    assert browser_path, "the browser tests need chromium on the PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=["--disable-quic"])
        yield browser.new_page()
        browser.close()
