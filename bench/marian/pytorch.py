"""The transformers side of race.js: reads batches of ids as JSON, and prints a row for each."""

import json
import sys
import time
from collections.abc import Callable

import torch
from transformers import MarianMTModel


def work_for(suite: str, model: MarianMTModel, ids: torch.Tensor) -> Callable[[], object]:
    if suite == "translate":
        length = ids.shape[1]
        return lambda: model.generate(ids, num_beams=1, min_new_tokens=length, max_new_tokens=length)
    optimiser = torch.optim.Adam(model.train().parameters(), lr=1e-4, fused=True)

    def step() -> None:
        model(input_ids=ids, labels=ids).loss.backward()
        optimiser.step()
        optimiser.zero_grad()

    return step


def seconds_of(work: Callable[[], object]) -> float:
    work()
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


if __name__ == "__main__":
    torch.set_num_threads(1)
    marian = MarianMTModel.from_pretrained(sys.argv[2])
    timings = [
        (len(ids), seconds_of(work_for(sys.argv[1], marian, torch.tensor(ids))))
        for ids in json.load(sys.stdin)
    ]
    json.dump([{"engine": "transformers", "sentences": n, "seconds": s} for n, s in timings], sys.stdout)
