"""Static vectors for BERT's word pieces, drawn from MiniLM."""

from pathlib import Path

import torch
from torch import Tensor

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
_FIRST_REAL_PIECE = 999
_CLS, _SEP = 101, 102


def principal_components(vectors: Tensor, width: int) -> Tensor:
    """The leading components, scaled so that their mean variance is one."""
    centred = vectors - vectors[_FIRST_REAL_PIECE:].mean(dim=0)
    real = centred[_FIRST_REAL_PIECE:]
    axes = torch.linalg.eigh(real.T @ real).eigenvectors.flip(1)[:, :width]
    reduced = centred @ axes
    return reduced / reduced[_FIRST_REAL_PIECE:].std()


@torch.no_grad()
def piece_vectors(cache: Path) -> tuple[Tensor, Tensor]:
    """Each piece's input vector, and MiniLM's output when the piece is the whole text."""
    path = cache / "piece-vectors.pt"
    if not path.exists():
        from transformers import AutoModel

        model = AutoModel.from_pretrained(SOURCE).eval()
        inputs = model.get_input_embeddings().weight.detach()
        texts = torch.tensor([[_CLS, piece, _SEP] for piece in range(len(inputs))])
        outputs = [model(batch).last_hidden_state.mean(dim=1) for batch in texts.split(512)]
        cache.mkdir(parents=True, exist_ok=True)
        torch.save((inputs, torch.cat(outputs)), path)
    inputs, outputs = torch.load(path)
    return inputs, outputs
