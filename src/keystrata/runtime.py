"""How the ONNX models are opened."""

from pathlib import Path

import onnxruntime

MODELS_FOLDER = Path(__file__).parent / "models"

Session = onnxruntime.InferenceSession


def open_session(path: Path, threads: int) -> Session:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # patterns are kept by input shape, and ours all differ
    options.log_severity_level = 3
    return Session(str(path), options, providers=["CPUExecutionProvider"])
