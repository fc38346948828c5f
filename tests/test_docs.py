"""The examples in the README and the docs run, and print what they show."""

import re
import shlex
import shutil

import pytest
from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, kind):
    """Each block of this kind, with the output shown right after it, if any."""
    pattern = rf"```{kind}\n(.*?)```\n(?:\n```text\n(.*?)```)?"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.DOTALL)


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.heavy
@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples(page, capsys):
    names = {}
    for code, shown in blocks(page, "python"):
        exec(code, names)
        assert capsys.readouterr().out == shown


def test_commands_on_the_examples(cli):
    calls = [
        (call, shown)
        for page in PAGES
        for code, shown in blocks(page, "sh")
        for call in re.findall(r"keystrata ((?:extract|summarize) examples/[^#\n]*)", code)
    ]
    assert len(calls) > 3
    for call, shown in calls:
        status, output, _ = cli(*shlex.split(call))
        assert status == 0
        assert not shown or output.strip() == shown.strip()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
