import json
import os
import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest
from conftest import ARTICLE, ROOT

import keystrata
from keystrata.runtime import MODELS_FOLDER


def test_the_shipped_models_are_small_and_have_cards():
    files = [path for path in MODELS_FOLDER.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) <= 45_000_000
    assert all((folder / "CARD.md").is_file() for folder in MODELS_FOLDER.iterdir())
    assert not any(b"site-packages" in path.read_bytes() for path in files)


def test_one_version():
    assert keystrata.__version__ == version("keystrata")


@pytest.mark.heavy
def test_installs_from_git_and_from_a_wheel(tmp_path):
    def run(*command, **options):
        return subprocess.check_output(command, cwd=tmp_path, text=True, **options)

    repository = tmp_path / "repository"
    shutil.copytree(ROOT / "src", repository / "src")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, repository)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Snapshot"]):
        run(*git, *step)

    run(sys.executable, "-m", "venv", "env")
    scripts = tmp_path / "env" / "bin"
    run(scripts / "pip", "wheel", "--no-deps", repository)
    expected = [phrase.text for phrase in keystrata.extract(ARTICLE)]
    for source in (f"git+{repository.as_uri()}", *tmp_path.glob("*.whl")):
        run(scripts / "pip", "install", source)
        result = run(scripts / "keystrata", "extract", "--format", "jsonl", input=ARTICLE)
        assert [phrase["text"] for phrase in json.loads(result)["keyphrases"]] == expected
        assert next(tmp_path.glob("env/lib/*/site-packages/keystrata/py.typed")).is_file()
        run(scripts / "pip", "uninstall", "--yes", "keystrata")


@pytest.mark.parametrize(("chosen", "expected"), [({}, "1"), ({"ORT_DISABLE_TELEMETRY": "0"}, "0")])
def test_the_runtimes_telemetry_is_off_unless_the_user_chose(chosen, expected):
    # The runtime is stopped as it is imported, so that nothing can be sent in either case.
    script = """import os, sys
def stop(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(stop)
import keystrata"""
    inherited = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    printed = subprocess.check_output([sys.executable, "-c", script], env=inherited | chosen)
    assert printed.decode().strip() == expected
