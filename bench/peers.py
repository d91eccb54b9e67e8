"""Native baselines in float32: PyTorch for training and matrix products, CTranslate2 for search.

Reads a job as one JSON line, then answers each further line with one timed round.
"""

import json
import math
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

Json = dict[str, Any]
# A name, and one pass over the work, which returns how much it did.
Peer = tuple[str, Callable[[], int]]

MIN_ROUND_SECONDS = 0.5
PADDING = -100


class Attention(nn.Module):
    def __init__(self, width: int, heads: int, dropout: Json) -> None:
        super().__init__()
        self.heads, self.dropout = heads, dropout
        self.norm = nn.LayerNorm(width, 1e-6)
        self.query = nn.Linear(width, width, bias=False)
        self.key_value = nn.Linear(width, 2 * width, bias=False)
        self.output = nn.Linear(width, width, bias=False)

    def forward(self, x: Tensor, memory: Tensor | None, mask: Tensor | None) -> Tensor:
        """Attends to itself without a memory, and causally without a mask."""
        h = self.norm(x)
        parts = (self.query(h), *self.key_value(h if memory is None else memory).chunk(2, -1))
        blended = functional.scaled_dot_product_attention(
            *(part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in parts),
            attn_mask=mask,
            dropout_p=self.dropout["attention"],
            is_causal=mask is None,
        )
        projected = self.output(blended.transpose(1, 2).flatten(2))
        return x + functional.dropout(projected, self.dropout["residual"])


class Layer(nn.Module):
    def __init__(self, shape: Json, dropout: Json, *, decodes: bool) -> None:
        super().__init__()
        width, heads, inner = shape["width"], shape["heads"], shape["feedForward"]
        self.own = Attention(width, heads, dropout)
        self.cross = Attention(width, heads, dropout) if decodes else None
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width, 1e-6),
            nn.Linear(width, inner),
            nn.ReLU(),
            nn.Dropout(dropout["activation"]),
            nn.Linear(inner, width),
            nn.Dropout(dropout["residual"]),
        )

    def forward(self, x: Tensor, memory: Tensor | None, mask: Tensor) -> Tensor:
        x = self.cross(self.own(x, None, None), memory, mask) if self.cross else self.own(x, None, mask)
        return x + self.feed_forward(x)


class Transformer(nn.Module):
    def __init__(self, shape: Json, dropout: Json) -> None:
        super().__init__()
        width = shape["width"]
        self.embedding = nn.Embedding(shape["vocabulary"], width)
        nn.init.normal_(self.embedding.weight, std=width**-0.5)
        self.bias = nn.Parameter(torch.zeros(shape["vocabulary"]))
        self.encoder, self.decoder = (
            nn.ModuleList(Layer(shape, dropout, decodes=decodes) for _ in range(shape[layers]))
            for layers, decodes in (("encoderLayers", False), ("decoderLayers", True))
        )
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width, 1e-6), nn.LayerNorm(width, 1e-6)
        self.dropout = nn.Dropout(dropout["residual"])
        angles = torch.arange(256)[:, None] / 10_000 ** (torch.arange(width // 2) / (width // 2))
        self.positions = torch.cat([angles.sin(), angles.cos()], 1)

    def run(self, layers: nn.ModuleList, ids: Tensor, memory: Tensor | None, mask: Tensor) -> Tensor:
        x = self.embedding(ids.clamp(min=0)) * math.sqrt(self.embedding.embedding_dim)
        x = self.dropout(x + self.positions[: ids.shape[1]])
        for layer in layers:
            x = layer(x, memory, mask)
        return x

    def forward(self, source: Tensor, inputs: Tensor) -> Tensor:
        mask = (source != PADDING)[:, None, None]
        memory = self.encoder_norm(self.run(self.encoder, source, None, mask))
        states = self.decoder_norm(self.run(self.decoder, inputs, memory, mask))
        return functional.linear(states, self.embedding.weight, self.bias)


def build(job: Json) -> Transformer:
    model = Transformer(job["work"]["architecture"], job["work"]["training"]["dropout"])
    if sum(parameter.numel() for parameter in model.parameters()) != job["parameters"]:
        sys.exit("The PyTorch model differs from Segue's in its number of parameters.")
    return model


def padded(rows: list[list[int]]) -> Tensor:
    length = max(map(len, rows))
    return torch.tensor([row + [PADDING] * (length - len(row)) for row in rows])


def train(job: Json) -> Peer:
    model, settings = build(job), job["work"]["training"]
    adam = settings["adam"]
    optimiser = torch.optim.Adam(
        model.parameters(), 1e-4, (adam["beta1"], adam["beta2"]), adam["epsilon"], fused=True
    )

    def step(batch: list[Json]) -> int:
        labels = padded([item["targets"][0] for item in batch])
        inputs = padded([item["prefix"] + item["targets"][0][:-1] for item in batch])
        logits = model(padded([item["source"] for item in batch]), inputs)
        smoothing = settings["labelSmoothing"]
        functional.cross_entropy(logits.flatten(0, 1), labels.flatten(), label_smoothing=smoothing).backward()
        optimiser.step()
        optimiser.zero_grad()
        return int((labels != PADDING).sum())

    return f"PyTorch {torch.__version__}", lambda: sum(map(step, job["work"]["batches"]))


def export(model: Transformer, heads: int, words: list[str], folder: str) -> None:
    """Saves the model in CTranslate2's format."""
    from ctranslate2.specs import TransformerSpec

    def copy_norm(spec: Any, norm: nn.LayerNorm) -> None:
        spec.gamma, spec.beta = norm.weight, norm.bias

    def copy_attention(spec: Any, block: Attention) -> None:
        copy_norm(spec.layer_norm, block.norm)
        inward = [block.query.weight, block.key_value.weight]
        weights = [*(inward if len(spec.linear) == 3 else [torch.cat(inward)]), block.output.weight]
        for linear, weight in zip(spec.linear, weights, strict=True):
            linear.weight = weight

    spec = TransformerSpec.from_config((len(model.encoder), len(model.decoder)), heads)
    for stack, layers in ((spec.encoder, model.encoder), (spec.decoder, model.decoder)):
        for to, layer in zip(stack.layer, layers, strict=True):
            copy_attention(to.self_attention, layer.own)
            if layer.cross:
                copy_attention(to.attention, layer.cross)
            norm, inner, _, _, outer, _ = layer.feed_forward
            copy_norm(to.ffn.layer_norm, norm)
            to.ffn.linear_0.weight, to.ffn.linear_0.bias = inner.weight, inner.bias
            to.ffn.linear_1.weight, to.ffn.linear_1.bias = outer.weight, outer.bias
    copy_norm(spec.encoder.layer_norm, model.encoder_norm)
    copy_norm(spec.decoder.layer_norm, model.decoder_norm)
    for tied in (spec.encoder.embeddings[0], spec.decoder.embeddings, spec.decoder.projection):
        tied.weight = model.embedding.weight
    spec.decoder.projection.bias = model.bias
    spec.register_source_vocabulary(words)
    spec.register_target_vocabulary(words)
    spec.validate()
    spec.optimize(quantization="float32")
    spec.save(folder)


def decode(job: Json) -> Peer:
    import ctranslate2

    work = job["work"]
    words = ["<s>", "</s>", "<unk>", *map(str, range(3, work["architecture"]["vocabulary"]))]
    with tempfile.TemporaryDirectory() as folder:
        export(build(job).requires_grad_(False), work["architecture"]["heads"], words, folder)
        translator = ctranslate2.Translator(folder, compute_type="float32", intra_threads=job["threads"])

    def translate(batch: list[Json]) -> int:
        length = len(batch[0]["targets"][0])
        sources = [[words[token] for token in item["source"]] for item in batch]
        results = translator.translate_batch(
            sources, beam_size=work["beam"], min_decoding_length=length, max_decoding_length=length
        )
        return sum(len(result.hypotheses[0]) for result in results)

    return f"CTranslate2 {ctranslate2.__version__}", lambda: sum(map(translate, work["batches"]))


def matmul(job: Json) -> Peer:
    side = job["work"]["side"]
    a, b = torch.rand(2, side, side)
    return f"PyTorch {torch.__version__}", lambda: 2 * side * (a @ b).numel()


def main() -> None:
    job = json.loads(sys.stdin.readline())
    torch.set_num_threads(job["threads"])
    name, run = {"train": train, "decode": decode, "matmul": matmul}[job["work"]["suite"]](job)
    for _ in sys.stdin:
        start, done = time.perf_counter(), 0
        while (elapsed := time.perf_counter() - start) < MIN_ROUND_SECONDS:
            done += run()
        print(json.dumps({"name": name, "perSecond": done / elapsed}), flush=True)


if __name__ == "__main__":
    main()
