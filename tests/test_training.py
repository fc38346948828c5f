import json
import random
import subprocess
import sys

import numpy as np
import pytest
from conftest import ARTICLE, TINY_ENCODER, write_jsonl

import keystrata
from keystrata import BiLSTMCRF, Document, Extractor, KeystrataError, WDRank
from keystrata.io.labelled import read_labelled
from keystrata.text.words import split_words
from keystrata.version1.tagger import FIRST_FOLDER, first_tagger

# The labels are the dishes, which no model favours until it is taught to.
DISHES = ["tomato soup", "bread", "apple pie", "rice", "lemon cake", "cheese"]
OTHERS = "neural network,solar power,tax law,graph theory,wind turbine,credit risk,air traffic"


def labelled(count, seed=0):
    shuffler, pairs = random.Random(seed), []
    for _ in range(count):
        dish, others = shuffler.choice(DISHES), shuffler.sample(OTHERS.split(","), 7)
        sentences = [f"We studied the {phrase}." for phrase in (dish, *others[:2])]
        shuffler.shuffle(sentences)
        pairs.append((" ".join(sentences), [dish.title(), "absent phrase"]))
    return pairs


def found(folder, text, top_k=None):
    return [phrase.text for phrase in Extractor(model=folder).extract(text, top_k=top_k)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "no training document has keyphrases"),
        ([("Solar power", [])] * 3, "no training document has keyphrases"),
        ([("Solar power", ["wind"])] * 3, "no training keyphrase occurs"),
        ([("Solar power", ["solar power"])], "none to validate on"),
    ],
)
def test_useless_labels_are_an_error_before_any_work(tmp_path, data, cause):
    with pytest.raises(KeystrataError, match=cause):
        keystrata.train(data, tmp_path / "model", method=WDRank(encoder="never-fetched"))
    assert not list(tmp_path.iterdir())


def test_options_of_training_are_refused_with_a_stored_model():
    with pytest.raises(KeystrataError, match="crf is fixed when a model is trained"):
        WDRank(model="folder", crf=True)


@pytest.mark.heavy
def test_strata_adapts_and_its_stored_form_agrees_with_torch(cli, tmp_path):
    import torch

    from keystrata.rankers.strata.model import load_model
    from keystrata.training.strata.examples import collate, make_example
    from keystrata.training.strata.storage import restore_network

    rows = [{"text": text, "keyphrases": gold} for text, gold in labelled(120)]
    data, folder = write_jsonl(tmp_path / "train.jsonl", rows), tmp_path / "model"
    status, _, messages = cli("train", data, "--output", folder, "--epochs", 12)
    assert status == 0
    assert "50.0% of the keyphrases are not in their text" in messages
    assert "epoch 12 of 12: validation F1@10" in messages
    assert "(kept)" in (folder / "CARD.md").read_text()
    text = "We studied the solar power. We studied the rice."
    assert len(keystrata.extract(text, min_score=0.2)) == 2
    assert [p.text for p in Extractor(model=folder).extract(text, min_score=0.2)] == ["rice"]

    model = load_model(folder, 1)
    texts = [split_words(Document(each)) for each in (text, ARTICLE)]
    examples = [make_example(words, model.reader.describe(words, None), [{}]) for words in texts]
    with torch.no_grad():
        together, _ = restore_network(model).eval()(**collate(examples, model.reader).inputs)
    inputs = collate(examples[1:], model.reader).inputs
    alone, _ = model.network({name: inputs[name].numpy() for name in inputs})
    assert alone == pytest.approx(together[-len(alone) :].numpy(), abs=1e-3)


@pytest.mark.heavy
@pytest.mark.parametrize("version", [1, 2])
def test_an_adaptation_goes_on_from_its_own_model_after_the_default_has_changed(
    tmp_path, monkeypatch, capfd, version
):
    from keystrata.training import checkpoint
    from keystrata.training.strata.adapt import Adaptation

    def train(name):
        return keystrata.train(labelled(40), tmp_path / name, epochs=3, progress=True)

    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("keystrata.rankers.strata.ENGLISH_FOLDER", FIRST_FOLDER)
        earlier_release.setattr(checkpoint, "FORMAT_VERSION", version)
        train("unbroken")
        score, calls = Adaptation.score, iter(range(2))
        earlier_release.setattr(Adaptation, "score", lambda self: (next(calls), score(self))[1])
        with pytest.raises(StopIteration):
            train("broken")
    if version == 2:  # which needs no model to have been kept
        monkeypatch.setattr(checkpoint, "FIRST_FOLDER", tmp_path / "gone")
    train("broken")
    assert "resuming in epoch 2" in capfd.readouterr().err
    broken, unbroken = (Extractor(model=tmp_path / name) for name in ("broken", "unbroken"))
    assert broken.extract(ARTICLE) == unbroken.extract(ARTICLE)


@pytest.mark.heavy
def test_wdrank_learns_and_runs_without_torch_as_it_did_with(tmp_path):
    import torch

    from keystrata.rankers.wdrank.model import load_model
    from keystrata.training.loop import fit
    from keystrata.training.wdrank.learner import WDRankLearner

    torch.manual_seed(0)
    options = WDRank(encoder=TINY_ENCODER, crf=True, learning_rate=1e-3)
    learner = WDRankLearner(options, read_labelled(labelled(60)), read_labelled(labelled(8, 1)))
    assert max(fit(learner, None, epochs=4, patience=None, seed=0, shown=False).scores) == 100
    learner.save(tmp_path / "model", "")
    learner._halve = False
    for text in ("Rice", ARTICLE * 5):  # one word, and several windows
        analysis = first_tagger().analyse(split_words(Document(text)))
        stored = load_model(tmp_path / "model", 1).emissions(analysis)
        assert stored == pytest.approx(learner.as_model().emissions(analysis), abs=1e-3)

    late = "We studied the tax law. " * 200 + "We studied the apple pie. We studied the tax law."
    assert found(tmp_path / "model", late) == ["apple pie"]
    assert found(tmp_path / "model", late, 5) == ["apple pie", "tax law"]
    assert found(tmp_path / "model", "") == found(tmp_path / "model", "of the 123 !!!") == []
    scores = keystrata.evaluate([(late, ["apple pie"])], Extractor(model=tmp_path / "model")).scores
    assert (scores["F1@M"].value, scores["P@5"].value) == (100, 50)

    script = "import sys; sys.modules['torch'] = None; from keystrata.cli.main import main; main()"
    command = [sys.executable, "-c", script, "extract", "--model", tmp_path / "model"]
    output = subprocess.check_output([*command, "--format", "jsonl"], input=late, text=True)
    assert json.loads(output)["keyphrases"][0]["text"] == "apple pie"


@pytest.mark.heavy
def test_an_interrupted_run_ends_as_an_unbroken_one(tmp_path, monkeypatch, capfd):
    from keystrata.training import loop
    from keystrata.training.wdrank.learner import WDRankLearner

    vocabulary = sorted(
        {word for text, _ in labelled(40) for word in text.replace(".", "").split()}
    )
    vectors = np.random.default_rng(0).normal(size=(len(vocabulary), 12))
    lines = (f"{w} {' '.join(map(str, v))}\n" for w, v in zip(vocabulary, vectors, strict=True))
    (tmp_path / "glove.txt").write_text("".join(lines))
    method = BiLSTMCRF(word_vectors=tmp_path / "glove.txt", head_learning_rate=0.01)

    def train(name, **options):
        return keystrata.train(
            labelled(40), tmp_path / name, method=method, progress=True, **options
        )

    unbroken = train("unbroken")
    assert "stopping early" in capfd.readouterr().err
    assert unbroken.not_found == 50
    assert max(unbroken.validation_f1) > 60

    loss, steps = WDRankLearner.loss, iter(range(12))
    with monkeypatch.context() as patch:
        patch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
        patch.setattr(WDRankLearner, "loss", lambda *arguments: (next(steps), loss(*arguments))[1])
        with pytest.raises(StopIteration):
            train("broken")
    assert not (tmp_path / "broken").exists()
    with pytest.raises(KeystrataError, match="a run with other data or options"):
        train("broken", seed=1)
    assert train("broken").validation_f1 == unbroken.validation_f1
    assert "resuming in epoch 2, after step 3" in capfd.readouterr().err
    assert not list(tmp_path.glob("*.checkpoint"))

    (tmp_path / "glove.txt").unlink()
    results = [
        Extractor(model=tmp_path / n).extract(labelled(1, 2)[0][0]) for n in ("broken", "unbroken")
    ]
    assert results[0] == results[1]
    assert results[0]
    assert str(tmp_path) not in (tmp_path / "broken" / "manifest.json").read_text()


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("options", "inputs"),
    [
        ({}, 256 + 5 + 40 + 1),
        ({"lstm": False}, 128 + 5 + 40 + 1),
        ({"tag_size": 0}, 256 + 40 + 1),
        ({"position_size": 0}, 256 + 5 + 1),
        ({"tfidf": False, "freeze_encoder": True}, 256 + 5 + 40),
        ({"encoder": None, "lstm": False}, 128 + 5 + 40 + 1),
    ],
)
def test_each_part_can_be_switched_off(options, inputs):
    from keystrata.training.wdrank.learner import WDRankLearner

    documents = read_labelled(labelled(4))
    learner = WDRankLearner(WDRank(**{"encoder": TINY_ENCODER, **options}), documents, documents)
    learner.loss(learner.batches(0, random.Random(0))[0]).backward()
    assert learner.network.output.weight.grad.abs().sum(dim=0).count_nonzero() == inputs
