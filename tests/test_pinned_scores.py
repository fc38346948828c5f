"""What the English models compute, on texts of our own.

Stored weights depend on the code that makes their features, so any change to that shows here.
After training a new default, renew its scores with: python tests/test_pinned_scores.py
Those of `strata-1` are the first release's, and never change.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import ARTICLE

from keystrata import Document, Strata
from keystrata.selection import Selection
from keystrata.text.words import split_words

PINNED = Path(__file__).with_name("pinned_scores.json")
MODELS = {"strata": Strata(), "strata-1": Strata(model="strata-1")}
TOLERANCE = 0.0003  # processors round differently
DOCUMENTS = [
    Document(ARTICLE, "Heat pumps in cold climates"),
    Document(
        "We train a support vector machine (SVM) on low-cost sensor data from the Bank of Norway. "
        "The SVM beats a neural network, and its quality of service holds. Sensor data is cheap.",
        "Fault detection with a support vector machine",
    ),
    Document("Great sound quality, but the battery life is poor and the price is high."),
    Document("Coffee is good. Coffee beans and a coffee grinder make coffee at home."),
    Document("Olive oil\n\nCan I keep fresh pasta in the freezer? Which flour is best for pasta?"),
]


def scores(model, style):
    ranking = model.scorer(style)(split_words(DOCUMENTS), None)
    return [{p.text: p.score for p in found} for found in Selection(8).apply(ranking)]


def as_pinned(name):
    return [pytest.approx(each, abs=TOLERANCE) for each in json.loads(PINNED.read_text())[name]]


def inputs_of(name):
    """Each part of the network's input: an array's name, and a row of it or all."""
    reader = MODELS[name]._load(1)[0].reader
    rows = {"words": reader.word_features, "spans": reader.span_features}
    return [
        *(
            pytest.param(name, array, ..., id=f"{name}: {array}")
            for array in ("context", "meanings")
        ),
        *(
            pytest.param(name, array, row, id=f"{name}: {array}: {feature}")
            for array, features in rows.items()
            for row, feature in enumerate(features)
        ),
    ]


@pytest.mark.parametrize("name", MODELS)
def test_the_scores_are_the_pinned_ones(name):
    assert scores(*MODELS[name]._load(1)) == as_pinned(name)


@pytest.mark.parametrize(("name", "array", "row"), inputs_of("strata") + inputs_of("strata-1"))
def test_they_would_not_be_with_any_feature_zeroed(name, array, row):
    model, style = MODELS[name]._load(1)

    def without_it(inputs):
        inputs[array][row] = 0
        return model.network(inputs)

    assert scores(replace(model, network=without_it), style) != as_pinned(name)


if __name__ == "__main__":
    renewed = [
        {text: round(score, 4) for text, score in each.items()}
        for each in scores(*MODELS["strata"]._load(1))
    ]
    PINNED.write_text(
        json.dumps(json.loads(PINNED.read_text()) | {"strata": renewed}, indent=1) + "\n"
    )
