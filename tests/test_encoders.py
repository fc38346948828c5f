import os
import subprocess
import sys

import numpy as np
import pytest
from conftest import ARTICLE, ROOT, TINY_ENCODER

from keystrata import Extractor, Joint, KeystrataError
from keystrata.encoders import load_encoder
from keystrata.encoders.windows import batch_by_length, cut_windows


def test_windows_end_with_a_sentence_unless_that_wastes_half():
    pieces_before = np.arange(0, 42, 2)  # twenty words of two pieces
    assert cut_windows(pieces_before, np.array([0, 6, 7, 20]), 16) == [(0, 7), (7, 15), (15, 20)]
    assert cut_windows(pieces_before, np.array([0, 2, 20]), 17) == [(0, 8), (8, 16), (16, 20)]


def test_batches_hold_like_lengths_within_the_budget():
    assert list(batch_by_length([10, 100, 95, 99, 9], 200)) == [[1, 3], [2], [0, 4]]


@pytest.mark.heavy
def test_a_word_is_the_mean_of_its_pieces():
    import torch
    from transformers import AutoModel, AutoTokenizer

    words = ["The", "keyphrase", "wins", "."]
    inputs = AutoTokenizer.from_pretrained(TINY_ENCODER)(" ".join(words), return_tensors="pt")
    with torch.no_grad():
        states = AutoModel.from_pretrained(TINY_ENCODER)(**inputs).last_hidden_state[0].numpy()
    encoding = load_encoder(TINY_ENCODER, 1).encode([words], None)
    expected = np.array([states[1], states[2:-3].mean(axis=0), states[-3], states[-2]])
    assert encoding.word_vectors == pytest.approx(expected, abs=0.15)  # bfloat16
    assert encoding.document_vector == pytest.approx(states[0], abs=0.15)


@pytest.mark.heavy
def test_nothing_is_cut_unless_asked():
    encoder, sentence = load_encoder(TINY_ENCODER, 1), ["solar", "power", "is", "cheap", "."]
    vectors = encoder.encode([sentence] * 306, None).word_vectors  # three full windows
    assert vectors.shape == (1530, 128)
    assert vectors[1020:] == pytest.approx(vectors[:510], abs=0.05)
    assert len(encoder.encode([sentence] * 306, 510).word_vectors) == 510
    assert len(encoder.encode([["a-" * 900, "\u200b", "b"]], None).word_vectors) == 3


@pytest.mark.heavy
@pytest.mark.parametrize("name", ["distilbert/distilgpt2", "google-t5/t5-small"])
def test_other_families_of_model(name):
    found = Extractor(Joint(encoder=name)).extract(ARTICLE, top_k=None)
    assert "heat pump" in [phrase.key for phrase in found]


@pytest.mark.heavy
def test_a_local_folder(tmp_path):
    from transformers import AutoModel, AutoTokenizer

    with pytest.raises(KeystrataError, match="check that the folder holds a model"):
        Extractor(Joint(encoder=tmp_path))
    for part in (AutoModel, AutoTokenizer):
        part.from_pretrained(TINY_ENCODER).save_pretrained(tmp_path)
    by_name = Extractor(Joint(encoder=TINY_ENCODER)).extract(ARTICLE)
    assert Extractor(Joint(encoder=tmp_path)).extract(ARTICLE) == by_name


@pytest.mark.heavy
def test_a_failed_download_gives_one_line(tmp_path):
    example = ROOT / "examples" / "heat-pumps.txt"
    result = subprocess.run(
        [sys.executable, "-m", "keystrata", "extract", example, "--method", "joint"],
        env={**os.environ, "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "or give a local folder" in result.stderr


@pytest.mark.heavy
def test_an_encoder_is_exported_once_and_agrees_with_torch(tmp_path, monkeypatch):
    from keystrata.arrays import unit_rows
    from keystrata.encoders import exported

    monkeypatch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", str(tmp_path))
    sentences = [ARTICLE.split()] * 5  # more than one window
    by_torch, by_onnx = (
        load_encoder(TINY_ENCODER, 1, runtime).encode(sentences, None).word_vectors
        for runtime in ("torch", "onnx")
    )
    assert (unit_rows(by_torch) * unit_rows(by_onnx)).sum(axis=1).mean() > 0.98

    monkeypatch.delattr(exported, "load_encoder_stack")
    network, _ = exported.export_once(TINY_ENCODER)
    assert network.is_relative_to(tmp_path)
    # Whole rows overflow on processors without VNNI, where the export falls back to blocks.
    assert b"MatMulNBits" in network.read_bytes()
    assert Extractor(Joint(encoder=network.parent)).extract(ARTICLE)


@pytest.mark.heavy
def test_windows_keep_to_a_sentence_encoders_own_length(tmp_path):
    from transformers import AutoModel, AutoTokenizer

    for part in (AutoModel, AutoTokenizer):
        part.from_pretrained(TINY_ENCODER).save_pretrained(tmp_path)
    (tmp_path / "sentence_bert_config.json").write_text('{"max_seq_length": 7}')
    sentence = ["solar", "power", "is", "cheap", "."]
    found = load_encoder(tmp_path, 1, "torch").encode([sentence] * 2, None).word_vectors
    alone = load_encoder(TINY_ENCODER, 1, "torch").encode([sentence], None)
    assert found == pytest.approx(np.tile(alone.word_vectors, (2, 1)), abs=0.05)


@pytest.mark.heavy
@pytest.mark.parametrize("runtime", ["torch", "onnx"])
def test_a_short_roberta_reads_a_long_text(tmp_path, monkeypatch, runtime):
    from transformers import AutoTokenizer, RobertaConfig, RobertaModel

    from keystrata.encoders import exported

    monkeypatch.setattr("huggingface_hub.utils._cache_assets.HF_ASSETS_CACHE", str(tmp_path))
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 1}
    config = RobertaConfig(
        vocab_size=30522, num_hidden_layers=1, max_position_embeddings=34, **sizes
    )
    RobertaModel(config).save_pretrained(folder := tmp_path / "short")
    AutoTokenizer.from_pretrained(TINY_ENCODER).save_pretrained(folder)
    text = [["sun"] * 100]
    assert load_encoder(folder, 1, runtime).encode(text, None).word_vectors.shape == (100, 16)
    if runtime == "onnx":  # as another tool would export it: with a configuration, and no settings
        ready = exported.export_once(str(folder))[0].parent
        (ready / "settings.json").unlink()
        config.save_pretrained(ready)
        assert len(load_encoder(ready, 1).encode(text, None).word_vectors) == 100
