"""How the ONNX models are opened."""

from pathlib import Path

from onnxruntime import InferenceSession, SessionOptions

MODELS_FOLDER = Path(__file__).parent / "models"


def open_session(path: Path, threads: int | None) -> InferenceSession:
    options = SessionOptions()
    options.intra_op_num_threads = threads or 0
    options.enable_mem_pattern = False  # patterns are kept by input shape, and ours all differ
    options.log_severity_level = 3
    return InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
