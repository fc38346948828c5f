"""How the ONNX models are opened."""

import os
from pathlib import Path

# Read once, as the runtime starts: its official builds would send telemetry and store a device id.
_TELEMETRY_OFF = os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1") == "1"

import onnxruntime  # noqa: E402
from onnxruntime import InferenceSession as InferenceSession  # noqa: E402

if _TELEMETRY_OFF:
    onnxruntime.disable_telemetry_events()  # older Windows builds do not read the variable

MODELS_FOLDER = Path(__file__).parent / "models"
ENGLISH_FOLDER = MODELS_FOLDER / "strata-1"  # the default model, with the tagger and word vectors


def open_session(path: Path, threads: int | None) -> InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or 0
    options.enable_mem_pattern = False  # patterns are kept by input shape, and ours all differ
    options.log_severity_level = 3
    return InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
