import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from rimeur.training import muon

SHAPES = [(12, 20), (20, 12), (12, 20), (16, 16)]


def moved(make_optimiser):
    """How three steps on the same gradients move each matrix."""
    torch.manual_seed(0)
    starts = [torch.randn(shape) for shape in SHAPES]
    matrices = [start.clone().requires_grad_() for start in starts]
    optimiser = make_optimiser(matrices)
    optimiser.param_groups[0].update(lr=0.1, weight_decay=0.2)
    for _ in range(3):
        for matrix in matrices:
            matrix.grad = torch.randn_like(matrix)
        optimiser.step()
    return [matrix.detach() - start for matrix, start in zip(matrices, starts, strict=True)]


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_the_steps_are_those_of_pytorchs_muon(monkeypatch, dtype):
    monkeypatch.setattr(muon, "fast_dtype", lambda device: dtype)
    expected = moved(lambda matrices: torch.optim.Muon(matrices, adjust_lr_fn="match_rms_adamw"))
    for ours, theirs in zip(moved(muon.Muon), expected, strict=True):
        assert (ours - theirs).norm() < 0.04 * theirs.norm()


def test_a_cpu_without_bfloat16_never_computes_in_it(monkeypatch):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    dtypes = set()

    class Watch(TorchDispatchMode):
        def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
            result = operation(*args, **kwargs or {})
            dtypes.add(getattr(result, "dtype", None))
            return result

    with Watch():
        moved(muon.Muon)
    assert dtypes - {None} == {torch.float32}
