import json
import shutil

import pytest
from conftest import ARTICLE

import keystrata
from keystrata import Document, Extractor, KeystrataError
from keystrata.model_folder import writing_folder
from keystrata.runtime import ENGLISH_FOLDER
from keystrata.text.words import split_words


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(ENGLISH_FOLDER, tmp_path / "model")


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_copied_folder_gives_the_same_phrases(folder):
    assert Extractor(model=folder).extract(ARTICLE) == keystrata.extract(ARTICLE)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda f: (f / "network.onnx").unlink(), "network.onnx is missing"),
        (lambda f: (f / "tables.safetensors").write_bytes(b"cut"), "does not match its checksum"),
        (lambda f: (f / "manifest.json").write_text("{"), "manifest.json cannot be read"),
        (lambda f: (f / "manifest.json").unlink(), "it has no manifest.json"),
        (lambda f: edit_manifest(f, settings={}), "its settings cannot be read"),
        (lambda f: edit_manifest(f, format_version=3), "version 3, newer than"),
        (lambda f: edit_manifest(f, method="oracle"), "unknown kind oracle"),
    ],
)
def test_a_damaged_or_newer_folder_is_refused_with_the_cause(folder, harm, cause):
    harm(folder)
    with pytest.raises(KeystrataError, match=cause):
        Extractor(model=folder)


def test_a_model_is_replaced_only_when_asked_and_the_users_files_stay(folder):
    (folder / "notes.txt").write_text("mine")
    with pytest.raises(KeystrataError, match="already holds a model"):
        keystrata.train([ARTICLE], folder, method="tfidf")
    keystrata.train([ARTICLE], folder, method="tfidf", overwrite=True)
    assert Extractor(model=folder).method == "tfidf"
    names = {path.name for path in folder.iterdir()}
    assert names == {"CARD.md", "counts.safetensors", "manifest.json", "notes.txt"}


def test_another_kind_of_folder_is_never_replaced(tmp_path):
    (tmp_path / "thesis.txt").write_text("mine")
    with pytest.raises(KeystrataError, match="is not a model"):
        keystrata.train([ARTICLE], tmp_path, method="tfidf", overwrite=True)


def test_a_failure_while_writing_leaves_the_old_model(folder):
    with pytest.raises(KeyboardInterrupt), writing_folder(folder, "strata", {}, ""):
        raise KeyboardInterrupt
    assert list(folder.parent.iterdir()) == [folder]
    assert Extractor(model=folder).extract(ARTICLE) == keystrata.extract(ARTICLE)


def test_the_hashes_that_stored_counts_hold_do_not_change():
    words = split_words(Document("Real-time solar forecasts"))
    assert words.hashes([0, 1], [3, 2]).tolist() == [-6057361486018076062, -7478804537930763906]


@pytest.mark.parametrize("method", ["wdrank", "bilstm", "bilstm-crf"])
def test_a_tagger_without_a_model_says_how_to_train_one(method):
    with pytest.raises(KeystrataError, match=f"keystrata train LABELLED.jsonl --method {method} "):
        Extractor(method)
