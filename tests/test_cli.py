import gzip
import json
import subprocess
import sys

import pytest
from conftest import ARTICLE, COMMAND, json_rows, write_jsonl

import keystrata

TEXT = "The café in São Paulo sells “naïve art”.\r\nSolar power runs the café."


def expected(text, title=None, **options):
    return [
        {
            "text": phrase.text,
            "score": phrase.score,
            "spans": [list(span) for span in phrase.spans],
            "title_spans": [list(span) for span in phrase.title_spans],
            "key": phrase.key,
        }
        for phrase in keystrata.extract(text, title, **options)
    ]


@pytest.fixture
def article(tmp_path):
    path = tmp_path / "article.txt"
    path.write_text(ARTICLE, encoding="utf-8")
    return path


def test_the_table(cli, article):
    status, output, messages = cli("extract", article, "--top-k", 3)
    assert (status, messages) == (0, "")
    name, header, *lines = output.splitlines()
    assert (name, header.split(), len(lines)) == (str(article), ["keyphrase", "score", "count"], 3)
    assert lines[0].strip().startswith(keystrata.extract(ARTICLE)[0].text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_as_people_save_them(cli, tmp_path, encoding):
    plain, lines = tmp_path / "a.TXT", tmp_path / "b.JSONL"
    plain.write_bytes(TEXT.encode(encoding))
    line = json.dumps({"ID": "x", "Text": TEXT}, ensure_ascii=False)
    lines.write_bytes(f"\r\n{line}\r\n\r\n".encode(encoding))
    status, output, _ = cli("extract", plain, lines, "--format", "jsonl")
    assert status == 0
    assert json_rows(output) == [
        {"id": id, "keyphrases": expected(TEXT), "language": "en"} for id in (str(plain), "x")
    ]


def test_an_accent_late_in_a_long_file(cli, tmp_path):
    path = tmp_path / "long.jsonl"
    padding = json.dumps({"text": "", "notes": "a" * 300_000})
    path.write_text(f'{padding}\n{{"text": "the café"}}\n', encoding="utf-8")
    assert (
        json_rows(cli("extract", path, "--format", "jsonl")[1])[1]["keyphrases"][0]["text"]
        == "café"
    )


def test_gzipped_jsonl_with_titles(cli, tmp_path):
    path = tmp_path / "documents.jsonl.gz"
    path.write_bytes(gzip.compress(json.dumps({"title": "Heat pumps", "text": ARTICLE}).encode()))
    output = tmp_path / "out.jsonl"
    assert cli("extract", path, "--output", output, "--top-k", "all") == (0, "", "")
    phrases = expected(ARTICLE, "Heat pumps", top_k=None)
    assert json_rows(output.read_text("utf-8")) == [
        {"id": 1, "keyphrases": phrases, "language": "en"}
    ]


def test_standard_input():
    def run(data, *flags):
        command = [*COMMAND, "extract", "-", "--format", "jsonl", *flags]
        return json_rows(
            subprocess.run(command, input=data, capture_output=True, check=True).stdout
        )

    assert run(TEXT.encode()) == [{"id": "-", "keyphrases": expected(TEXT), "language": "en"}]
    assert run(b"") == [{"id": "-", "keyphrases": [], "language": "en"}]
    assert run(b'{"id": 5, "text": ""}', "--input-format", "jsonl") == [
        {"id": 5, "keyphrases": [], "language": "en"}
    ]


def test_a_bad_document_keeps_its_line(cli, tmp_path):
    good = {"id": "\ud800", "text": "Solar power"}
    path = write_jsonl(
        tmp_path / "a.jsonl", [{"id": "a"}, [1], {"text": [5]}, {"text": None}, good]
    )
    path.write_text("{oops\n" + path.read_text())
    status, output, messages = cli("extract", path, "--format", "jsonl")
    results = json_rows(output)
    assert status == 1
    assert [row["id"] for row in results] == [1, "a", 3, 4, 5, "\ud800"]
    assert ["error" in row for row in results] == [True] * 4 + [False] * 2
    assert 'line 2: no "text" column (found: id)' in messages
    assert results[-1]["keyphrases"] == expected("Solar power")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl.gz", gzip.compress(b'{"text": "a"}')[:-9], "not a whole gzip file"),
        ("a.txt.gz", b"plain", "not a whole gzip file"),
        ("a.png", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256)), "is not text"),
    ],
)
def test_a_bad_file_does_not_stop_the_others(cli, tmp_path, article, name, content, cause):
    (tmp_path / name).write_bytes(content)
    status, output, _ = cli("extract", tmp_path / name, article, "--format", "jsonl")
    bad, good = json_rows(output)
    assert (status, good["keyphrases"]) == (1, expected(ARTICLE))
    assert cause in bad["error"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["absent.txt"], "there is no file absent.txt"),
        (["--highlight", "--format", "csv"], "--highlight needs --format table"),
        (["--resume"], "needs files as input and an --output"),
        (["--method", "rake"], "choose from strata"),
        (["--top-k", "0"], "from 1, or all"),
        (["--colour"], "see keystrata --help"),
        (["--threads", "0"], "threads must be"),
        (["--encoding", "klingon"], "unknown encoding"),
        (["--method", "joint", "--beta", "7"], "beta must be a number from 0 to 1"),
        (["--method", "joint", "--pattern", "<NN>"], "unknown tag"),
        (["--beta", "0.3"], "--beta is no option of strata"),
        (["--style", "haiku"], "keywords"),
        (["--model", "absent"], "no such folder"),
        (["--output", "absent/out.txt"], "a folder that exists"),
    ],
)
def test_a_wrong_call_gives_one_line(cli, article, flags, cause):
    status, output, message = cli("extract", article, *flags)
    assert (status, output, message.count("\n")) == (2, "", 1)
    assert cause in message


def test_an_input_is_never_overwritten(cli, article):
    assert cli("extract", article, "--output", article)[0] == 2
    assert article.read_text("utf-8") == ARTICLE


def test_an_absent_extra_names_the_command(cli, article, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    status, _, message = cli("extract", article, "--method", "joint", "--encoder", "any")
    assert (status, message.count("\n")) == (1, 1)
    assert "pip install 'keystrata[torch]'" in message


def test_the_table_sends_no_control_codes_to_the_terminal(cli, tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [{"id": "\x1b[2J", "text": ""}])
    assert cli("extract", path)[1] == "\\x1b[2J\n  (no keyphrases)\n"


def test_a_closed_pipe_is_silent(tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", [{"text": ARTICLE}] * 1000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "extract", path], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_methods(cli):
    lines = cli("methods")[1].splitlines()
    assert [line.split()[0] for line in lines[1:5]] == ["strata", "joint", "pipeline", "ukerank"]


def test_the_default_method_imports_nothing_heavy():
    script = "import keystrata, sys; keystrata.extract('Solar power'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"torch", "transformers", "huggingface_hub", "nltk", "scipy"} & set(modules)


def test_ctrl_c_during_the_imports_gives_no_traceback():
    script = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
def press(event, details):
    if event == "import" and details[0] == "numpy":
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(press)
from _keystrata_command import main
main()
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (130, "keystrata: interrupted\n")
