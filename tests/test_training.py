import json
import random
import re
import subprocess
import sys

import numpy as np
import pytest
from conftest import ARTICLE, TINY_ENCODER, write_jsonl

import keystrata
from keystrata import BiLSTMCRF, Document, Extractor, KeystrataError, WDRank
from keystrata.io.labelled import read_labelled
from keystrata.text.words import split_words
from keystrata.training import labels
from keystrata.training.plan import Defaults, Request, make_plan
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
        (
            [("The lid leaks.", ["Hardware"])] * 95 + [("Billing was wrong.", ["Billing"])] * 5,
            "95% of the keyphrases are not in their text, which leaves 5 of 100.*text classifier",
        ),
    ],
)
def test_useless_labels_are_an_error_before_any_work(tmp_path, data, cause):
    with pytest.raises(KeystrataError, match=cause):
        keystrata.train(data, tmp_path / "model", method=WDRank(encoder="never-fetched"))
    assert not list(tmp_path.iterdir())


def test_options_of_training_are_refused_with_a_stored_model():
    with pytest.raises(KeystrataError, match="lstm is fixed when a model is trained"):
        WDRank(model="folder", lstm=False)
    for crf in (False, True):  # each has been the default
        assert WDRank(model="folder", crf=crf).model == "folder"


def test_the_papers_setting_is_a_preset():
    paper = WDRank.preset("paper", batch_size=8)
    assert paper == WDRank(
        encoder="google-bert/bert-base-uncased",
        crf=False,
        learning_rate=3e-5,
        refine=False,
        batch_size=8,
    )
    assert (BiLSTMCRF.preset("paper").encoder, BiLSTMCRF.preset("paper").crf) == (None, True)


@pytest.mark.parametrize(("absent", "rows"), [(4, 49), (9, 50)])
def test_many_absent_labels_pass_where_enough_is_left(absent, rows):
    gold = ["rice", *(f"topic{number}" for number in range(absent))]
    documents = read_labelled([("We cooked rice.", gold)] * rows)
    not_found = labels.share_not_found(documents, "training", "en")
    assert not_found == pytest.approx(100 * absent / (absent + 1))
    labels.refuse_categories(documents, not_found, "en")


def plan_of(data, ranker=None, defaults=None, fingerprint=None):
    ranker = ranker or keystrata.Strata()
    request = Request(ranker, read_labelled(data), None, None, None, "en", 0)
    return make_plan(request, defaults or Defaults.current(ranker), fingerprint)


def test_few_documents_are_cross_validated_at_a_cutoff_that_fits_their_labels():
    data = [
        (f"Order {number} had rice and bread.", ["rice", "bread", "x"]) for number in range(300)
    ]
    few, many = plan_of(data[:52]), plan_of(data)
    assert (few.cutoff, len(few.training), len(set(few.validation))) == (2, 52, 52)
    assert [(len(a), len(b), len({*a, *b})) for a, b in few.splits[1:3]] == [
        (41, 11, 52),
        (42, 10, 52),
    ]
    assert [(len(a), len(b)) for a, b in many.splits] == [(255, 45)]


@pytest.mark.parametrize("given", [{}, {"crf": True}, {"encoder": None}, {"learning_rate": 1e-4}])
def test_a_resumed_run_keeps_the_defaults_that_it_began_with(given):
    then = WDRank.preset("paper", **given)
    defaults = Defaults.of_version_1(then)
    begun = plan_of(labelled(20), then, defaults)
    assert plan_of(labelled(20), WDRank(**given), defaults, begun.fingerprint) == begun
    other = plan_of(labelled(20), WDRank(**given, lstm=False), defaults, begun.fingerprint)
    assert other.fingerprint != begun.fingerprint


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("after", "ending"),
    [
        ([0.7, 0.8] * 10, "+25.0 points (95% interval +22.5 to +27.5). So the new model is better"),
        ([0.7, 0.8], "does not show the new model to be better"),
        ([0.1, 1.0] * 10, "does not show the new model to be better"),
        ([0.2, 0.3] * 10, "So the default model is better"),
    ],
)
def test_the_verdict_follows_the_interval(after, ending):
    from keystrata.training.validation import Comparison

    assert ending in str(Comparison([0.5] * len(after), after, 3, "the default model", True))


@pytest.mark.heavy
def test_a_fold_has_no_say_in_the_epoch_at_which_it_is_scored():
    from keystrata.training.folds import unbiased_f1s

    def fold(*scores):
        return {str(e): {"trials": [s], "f1_of_each": [s]} for e, s in enumerate(scores)}

    assert unbiased_f1s([fold(0.1, 0.9), fold(0.5, 0.4), fold(0.5, 0.3)]) == [0.1, 0.4, 0.3]


@pytest.mark.heavy
def test_a_bias_is_chosen_by_its_neighbourhood():
    from keystrata.training.wdrank.bias import best_place

    biases = (1, 0, -1, -2, -3, -4)
    assert best_place(biases, [0, 31, 0, 28, 30, 20]) == 4
    assert best_place(biases, [5] * 6) == 1


@pytest.mark.heavy
def test_tfidf_alone_is_learned_only_once_it_is_scaled(tmp_path):
    """Each text's label is the word that it repeats, and no word has a vector."""
    chance = random.Random(0)

    def document():
        words = ["".join(chance.choices("bdgkmpz", k=6)) for _ in range(80)]
        words += [label := words[0]] * 2
        return ", ".join(chance.sample(words, len(words))), [label]

    (tmp_path / "glove.txt").write_text("unused 0.1 0.2\n")
    data = [document() for _ in range(160)]
    options = {"encoder": None, "word_vectors": tmp_path / "glove.txt", "lstm": False}
    options |= {"tag_size": 0, "position_size": 0, "head_learning_rate": 0.02}
    scores = {}
    for refine in (False, True):
        method, folder = WDRank(**options, refine=refine), tmp_path / str(refine)
        keystrata.train(data[:120], folder, method=method, validation=data[120:140], epochs=3)
        scores[refine] = keystrata.evaluate(data[140:], Extractor(model=folder, language="en"))
    assert scores[False].scores["F1@M"].value < 20
    assert scores[True].scores["F1@M"].value > 90


@pytest.mark.heavy
def test_strata_adapts_and_its_stored_form_agrees_with_torch(cli, tmp_path):
    import torch

    from keystrata.rankers.strata.model import load_model
    from keystrata.training.strata.examples import collate, make_example
    from keystrata.training.strata.storage import restore_network

    rows = [{"text": text, "keyphrases": gold} for text, gold in labelled(120)]
    data, folder = write_jsonl(tmp_path / "train.jsonl", rows), tmp_path / "model"
    status, output, messages = cli("train", data, "--output", folder, "--epochs", 12)
    assert status == 0
    assert "50.0% of the keyphrases are not in their text" in messages
    assert "epoch 12 of 12: validation F1@1 " in messages
    assert "fold 5 of 5" in messages
    assert "Cross-validated on 120 documents, F1@1 is 66.7" in output
    assert output.endswith("So the new model is better on documents like these.\n")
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
        options = {"validation": labelled(8, 1), "epochs": 3, "progress": True}
        return keystrata.train(labelled(40), tmp_path / name, **options)

    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("keystrata.rankers.strata.ENGLISH_FOLDER", FIRST_FOLDER)
        earlier_release.setattr(checkpoint, "FORMAT_VERSION", version)
        train("unbroken")
        trials, calls = Adaptation.trials, iter(range(2))
        earlier_release.setattr(Adaptation, "trials", lambda self: (next(calls), trials(self))[1])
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
        options |= {"method": method, "validation": labelled(8, 1), "progress": True}
        return keystrata.train(labelled(34), tmp_path / name, **options)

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
def test_an_interrupted_cross_validation_goes_on_from_its_last_fold(tmp_path, monkeypatch, capfd):
    from keystrata.training import run

    def train(name):
        method = WDRank(encoder=None, lstm=False, head_learning_rate=0.02)
        return keystrata.train(
            labelled(20), tmp_path / name, method=method, epochs=3, progress=True
        )

    unbroken = train("unbroken")
    run_fold, folds = run.run_fold, iter(range(2))
    with monkeypatch.context() as patch:
        patch.setattr(run, "run_fold", lambda *arguments: (next(folds), run_fold(*arguments))[1])
        with pytest.raises(StopIteration):
            train("broken")
    capfd.readouterr()
    resumed = train("broken")
    assert re.findall(r"fold (\d) of 5", capfd.readouterr().err) == ["3", "4", "5"]
    assert (resumed.validation_f1, resumed.gain) == (unbroken.validation_f1, unbroken.gain)
    assert "for the default model" in resumed.verdict
    assert resumed.verdict in (tmp_path / "broken" / "CARD.md").read_text()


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
