"""`t5.py NAME` scores and translates with a T5 in transformers, from the hub or a folder. JSON in, JSON out."""

import json
import sys

import torch
from transformers import AutoTokenizer, T5ForConditionalGeneration


def log_probabilities(model: T5ForConditionalGeneration, source: list[int], target: list[int]) -> list[float]:
    labels = torch.tensor([target])
    logits = model(input_ids=torch.tensor([source]), labels=labels).logits
    return logits.log_softmax(-1).gather(-1, labels[..., None]).flatten().tolist()


def greedy(model: T5ForConditionalGeneration, tokeniser, prefix: str, sentences: list[str]) -> list[str]:
    """With Segue's cap on the length, which counts the end token. Flan-T5 reaches it when it repeats itself."""
    if not sentences:
        return []
    batch = tokeniser([prefix + sentence for sentence in sentences], padding=True, return_tensors="pt")
    caps = [3 * len(tokeniser(sentence).input_ids) + 8 for sentence in sentences]
    written = model.generate(**batch, num_beams=1, do_sample=False, max_new_tokens=max(caps))
    rows = [row[1:cap] for row, cap in zip(written, caps)]
    return [text.strip() for text in tokeniser.batch_decode(rows, skip_special_tokens=True)]


@torch.inference_mode()
def run(name: str, request: dict) -> dict:
    """Scores `pairs` and translates `sentences`, with the prefix that the model's configuration has for `task`."""
    tokeniser = AutoTokenizer.from_pretrained(name)
    model, loading = T5ForConditionalGeneration.from_pretrained(name, output_loading_info=True)
    prefix = model.config.task_specific_params[request["task"]]["prefix"]
    sources = [tokeniser(prefix + source).input_ids for source, _ in request["pairs"]]
    targets = [tokeniser(target).input_ids for _, target in request["pairs"]]
    return {
        "faults": [fault for faults in loading.values() for fault in faults],
        "sources": sources,
        "targets": targets,
        "scores": [log_probabilities(model, *pair) for pair in zip(sources, targets)],
        "translations": greedy(model, tokeniser, prefix, request["sentences"]),
    }


if __name__ == "__main__":
    torch.set_num_threads(1)
    json.dump(run(sys.argv[1], json.load(sys.stdin)), sys.stdout)
