"""From torch to ONNX."""

import logging
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn


def export_onnx(
    network: nn.Module, inputs: dict[str, tuple[Tensor, int]], outputs: list[str], path: Path
) -> None:
    """``inputs`` maps each argument to an example and to the axis whose length varies."""
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    # The exporter swaps in an LSTM kernel for any length, but torch goes on using a cached one
    # that fixes the length, so a second export in one process would fail.
    torch.ops.aten.lstm.input._dispatch_cache.clear()
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.eval(),
            kwargs={name: example for name, (example, _) in inputs.items()},
            dynamic_shapes={
                name: {axis: torch.export.Dim.DYNAMIC} for name, (_, axis) in inputs.items()
            },
            output_names=outputs,
            opset_version=18,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    graph = model.graph
    # The exporter's notes hold stack traces, with the paths of the machine that trained.
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        part.ClearField("metadata_props")
    graph.ClearField("value_info")
    onnx.save(model, path)
