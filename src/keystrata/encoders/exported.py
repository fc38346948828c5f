"""A Hugging Face encoder exported to ONNX once, in eight bits where that changes little."""

import hashlib
import json
import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import torch
from huggingface_hub import cached_assets_path, try_to_load_from_cache

from keystrata.arrays import Floats, unit_rows
from keystrata.encoders.cards import as_its_card_says
from keystrata.encoders.onnx import NETWORK, SETTINGS, TOKENIZER, stored_tokenizer
from keystrata.encoders.pieces import PieceTokenizer
from keystrata.encoders.transformer import load_encoder_stack
from keystrata.errors import KeystrataError, first_line, require_extra
from keystrata.runtime import open_session

_CACHE_VERSION = 2  # part of the folder's name: another version exports anew
_LEAST_COSINE = 0.98
_PROBE = """
    Tidal turbines turn slowly , and the sea is far denser than air . Engineers in Orkney have
    tested floating designs since 2016 , because a platform can be towed to port for repair .
    Salt , storms and barnacles still raise the cost of each kilowatt-hour .
"""


class ExportError(KeystrataError):
    """The encoder runs in torch, but not in ONNX Runtime."""


class _LastLayer(torch.nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        model.config.use_cache = False

    def forward(self, input_ids: torch.Tensor) -> Any:
        return self.model(input_ids=input_ids).last_hidden_state


def _cache_folder(name: str) -> Path:
    """Named after the weights' version, so that a changed model is exported again."""
    if Path(name).is_dir():
        files = sorted(Path(name).resolve().iterdir())
        version: object = [(str(file), file.stat().st_mtime_ns) for file in files]
    else:
        version = None
        with suppress(ValueError):  # no valid name: loading the model will say so
            version = try_to_load_from_cache(name, "config.json")
    digest = hashlib.sha256(f"{_CACHE_VERSION} {name} {version}".encode()).hexdigest()
    return cached_assets_path("keystrata", subfolder="onnx") / digest[:24]


def export_once(name: str) -> tuple[Path, PieceTokenizer]:
    if not _cache_folder(name).is_dir():
        require_extra("torch", "exporting an encoder", "onnx", "onnxscript")
        tokenizer, model = load_encoder_stack(name, torch.float32)
        try:
            _export(_LastLayer(model).eval(), tokenizer, _cache_folder(name))
        except Exception as error:  # the exporter and the quantizers raise their own kinds
            raise ExportError(f"cannot export {name} to ONNX ({first_line(error)})") from error
    folder = _cache_folder(name)
    return folder / NETWORK, as_its_card_says(name, stored_tokenizer(folder))


def _export(network: _LastLayer, tokenizer: PieceTokenizer, folder: Path) -> None:
    from keystrata.onnx_export import export_onnx

    probe = list(chain.from_iterable(tokenizer.pieces(_PROBE.split())))[: tokenizer.window]
    ids = torch.tensor([tokenizer.framed([probe])])
    with torch.no_grad():
        expected = network(ids)[0].numpy()
    with tempfile.TemporaryDirectory(dir=folder.parent) as work:
        exact, new = Path(work, "exact.onnx"), Path(work, "new")
        export_onnx(network, {"input_ids": (ids, 1)}, ["states"], exact)
        new.mkdir()
        for quantize in (_mostly_whole_rows, _in_blocks, shutil.copyfile):
            with _without_logging():
                quantize(exact, new / NETWORK)
            found = open_session(new / NETWORK, None).run(None, {"input_ids": ids.numpy()})[0][0]
            if _mean_cosine(found, expected) >= _LEAST_COSINE:
                break
        tokenizer.backend.save(str(new / TOKENIZER))
        (new / SETTINGS).write_text(json.dumps({"max_length": tokenizer.max_length}))
        if not folder.exists():  # another process may have been quicker
            new.rename(folder)


def _mean_cosine(one: Floats, other: Floats) -> float:
    return float(np.mean((unit_rows(one) * unit_rows(other)).sum(axis=1)))


def _in_blocks(source: Path, target: Path) -> None:
    """Each block of 128 activations has its own scale: slower, but outliers do little harm."""
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer

    quantizer = MatMulNBitsQuantizer(
        str(source), bits=8, block_size=128, is_symmetric=True, accuracy_level=4
    )
    quantizer.process()
    quantizer.model.save_model_to_file(str(target))


def _mostly_whole_rows(source: Path, target: Path) -> None:
    """One scale for all activations, but for the narrowing layers, whose inputs have outliers."""
    import onnx
    from onnxruntime.quantization import quantize_dynamic

    graph = onnx.load(source).graph
    narrowing = {w.name for w in graph.initializer if len(w.dims) == 2 and w.dims[0] > w.dims[1]}
    quantize_dynamic(
        source,
        target,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        nodes_to_exclude=[node.name for node in graph.node if narrowing & set(node.input)],
    )
    _in_blocks(target, target)


@contextmanager
def _without_logging() -> Iterator[None]:
    """The quantizers report each node, and set up the root logger to do so."""
    handlers, disabled = logging.root.handlers[:], logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        yield
    finally:
        logging.root.handlers = handlers
        logging.disable(disabled)
