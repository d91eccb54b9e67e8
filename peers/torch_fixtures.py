"""Writes the PyTorch files under fixtures/torch, and what PyTorch finds in them."""

import datetime
import json
import sys
from collections import OrderedDict
from pathlib import Path

import torch


def main(folder: Path) -> None:
    torch.manual_seed(1)
    base = torch.randn(4, 6)
    tensors = OrderedDict(
        plain=base,
        tied=base,
        transposed=base.T,
        sliced=base[1:3, ::2],
        rows=base[2:],
        permuted=torch.randn(2, 3, 4).permute(2, 0, 1),
        expanded=torch.randn(3).expand(2, 3),
        parameter=torch.nn.Parameter(torch.randn(3)),
        half=torch.tensor([1.5, -0.1, 6e-8, 65504, 0], dtype=torch.float16),
        brain=torch.randn(5).bfloat16(),
        double=torch.randn(2).double(),
        long=torch.tensor([-3, 70000]),
        scalar=torch.tensor(2.5),
        empty=torch.zeros(0, 3),
    )
    torch.save(tensors, folder / "zip.bin")
    torch.save(tensors, folder / "protocol-4.bin", pickle_protocol=4)
    torch.save(tensors, folder / "legacy.bin", _use_new_zipfile_serialization=False)
    torch.save({"plain": base, "day": datetime.date(2020, 1, 1)}, folder / "object.bin")
    expected = {
        name: {"shape": list(tensor.shape), "values": tensor.float().flatten().tolist()}
        for name, tensor in tensors.items()
    }
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
