"""Choosing where to compute, and at what precision."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import torch
from torch import distributed

from rimeur.errors import RimeurError


def choose_device(name: str = "auto") -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "cpu"
    kind, _, index = name.partition(":")
    if name == "cpu":
        return torch.device(name)
    if kind != "cuda" or not (index or "0").isdigit():
        raise RimeurError(f"unknown device {name!r}: use auto, cpu, cuda or cuda:N")
    if int(index or 0) >= torch.cuda.device_count():
        raise RimeurError(f"device {name!r} is not available: this PyTorch sees {torch.cuda.device_count()} GPUs")
    return torch.device(name)


def limit_kernel_cache() -> None:
    """oneDNN keeps a compiled kernel for each shape, and a search's shapes never repeat: a gigabyte for nothing."""
    for name in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
        os.environ.setdefault(name, "32")


def fast_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware multiplies it natively; emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported() and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def fast_autocast(device: torch.device) -> torch.autocast:
    dtype = fast_dtype(device)
    return torch.autocast(device.type, dtype, enabled=dtype is not torch.float32)


@contextmanager
def process_group(name: str) -> Iterator[torch.device]:
    """This process's device, joined to the others when `torchrun` started it."""
    device = choose_device(name)
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield device
        return
    if device.type == "cuda":
        device = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
        torch.cuda.set_device(device)
    # The wait covers the first process's preparation of a large corpus.
    distributed.init_process_group("nccl" if device.type == "cuda" else "gloo", timeout=timedelta(hours=12))
    try:
        yield device
    finally:
        distributed.destroy_process_group()


@contextmanager
def first_process() -> Iterator[bool]:
    """Say whether this process is the one that writes files; the others wait for it to finish."""
    yield not distributed.is_initialized() or distributed.get_rank() == 0
    if distributed.is_initialized():
        distributed.barrier()
