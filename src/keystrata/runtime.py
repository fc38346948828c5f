"""How the ONNX models are opened."""

import os
import re
from pathlib import Path
from typing import Any

# Read once, as the runtime starts: its official builds would send telemetry and store a device id.
_TELEMETRY_OFF = os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1") == "1"

import onnxruntime  # noqa: E402
from onnxruntime import InferenceSession as InferenceSession  # noqa: E402

if _TELEMETRY_OFF:
    onnxruntime.disable_telemetry_events()  # older Windows builds do not read the variable

MODELS_FOLDER = Path(__file__).parent / "models"
ENGLISH_FOLDER = MODELS_FOLDER / "strata"  # the default model, with the tagger and word vectors
LANGUAGES_FOLDER = MODELS_FOLDER / "languages"  # the same for other languages


class _Session(InferenceSession):  # type: ignore[misc]
    _OUT_OF_MEMORY = re.compile("Failed to allocate memory|bad.alloc")

    def run(self, *arguments: Any) -> Any:
        """The runtime has no kind of error for want of memory, which fails only one document."""
        try:
            return super().run(*arguments)
        except Exception as error:  # its errors share no base class
            if self._OUT_OF_MEMORY.search(str(error)):
                raise MemoryError from error
            raise


def open_session(path: Path, threads: int | None) -> InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or 0
    options.enable_mem_pattern = False  # patterns are kept by input shape, and ours all differ
    options.log_severity_level = 4  # errors are raised, and need no printing too
    return _Session(str(path), options, providers=["CPUExecutionProvider"])
