"""Writes fixtures/oracles/transformer/t5: a tiny random T5 of each layout, and what transformers gives."""

import json
import sys
from pathlib import Path

import torch
import transformers
from safetensors.torch import save_file
from transformers import T5Config, T5ForConditionalGeneration
from transformers.models.t5.modeling_t5 import T5Attention

START, END = 0, 1
SMOOTHING = 0.1
SHARED = {"family": "t5", "width": 16, "feedForward": 24, "vocabulary": 37, "epsilon": 1e-6, "maxTokens": 512}
# In both, heads × headWidth differs from the width, and the longest sentences reach past maxDistance.
LAYOUTS = {
    "original": {
        "heads": 3,
        "headWidth": 8,
        "encoderLayers": 2,
        "decoderLayers": 2,
        "activation": "relu",
        "tiedOutput": True,
        "buckets": 32,
        "maxDistance": 128,
    },
    "gated": {
        "heads": 2,
        "headWidth": 12,
        "encoderLayers": 2,
        "decoderLayers": 3,
        "activation": "gated-gelu",
        "tiedOutput": False,
        "buckets": 10,
        "maxDistance": 20,
    },
}
LENGTHS = [(23, 11), (140, 5), (1, 1), (9, 137)]
BUCKETS_AND_DISTANCES = [(32, 128), (32, 256), (64, 128), (64, 2048), (128, 512), (10, 20), (12, 81), (4, 3)]


def random_model(architecture: dict) -> T5ForConditionalGeneration:
    config = T5Config(
        vocab_size=architecture["vocabulary"],
        d_model=architecture["width"],
        d_kv=architecture["headWidth"],
        d_ff=architecture["feedForward"],
        num_layers=architecture["encoderLayers"],
        num_decoder_layers=architecture["decoderLayers"],
        num_heads=architecture["heads"],
        relative_attention_num_buckets=architecture["buckets"],
        relative_attention_max_distance=architecture["maxDistance"],
        layer_norm_epsilon=architecture["epsilon"],
        feed_forward_proj=architecture["activation"],
        tie_word_embeddings=architecture["tiedOutput"],
        decoder_start_token_id=START,
    )
    model = T5ForConditionalGeneration(config).eval()
    # As transformers starts it, every gain is 1 and attention is nearly flat, which would prove little.
    for name, parameter in model.named_parameters():
        mean, deviation = (1, 0.2) if parameter.ndim == 1 else (0, 1 if "bias" in name else 0.25)
        torch.nn.init.normal_(parameter, mean, deviation)
    return model


def in_segue_names(model: T5ForConditionalGeneration, read) -> dict:
    """`read` gives a parameter's values, or its gradient."""
    modules = {"embedding": [model.shared]}
    if not model.config.tie_word_embeddings:
        modules["output.weight"] = [model.lm_head]
    for side, stack in (("encoder", model.encoder), ("decoder", model.decoder)):
        modules[f"{side}.relativeBias"] = [stack.block[0].layer[0].SelfAttention.relative_attention_bias]
        modules[f"{side}.norm.weight"] = [stack.final_layer_norm]
        for i, block in enumerate(stack.block):
            *attentions, last = block.layer
            dense = last.DenseReluDense
            parts = {"feedForward.norm": [last.layer_norm], "feedForward.output": [dense.wo]}
            if model.config.is_gated_act:
                parts |= {"feedForward.gate": [dense.wi_0], "feedForward.inner": [dense.wi_1]}
            else:
                parts["feedForward.inner"] = [dense.wi]
            for kind, layer in zip(("self", "cross"), attentions):
                attention = layer.SelfAttention if kind == "self" else layer.EncDecAttention
                parts |= {f"{kind}.norm": [layer.layer_norm], f"{kind}.output": [attention.o]}
                parts |= {f"{kind}.query": [attention.q], f"{kind}.keyValue": [attention.k, attention.v]}
            modules |= {f"{side}.{i}.{name}.weight": found for name, found in parts.items()}
    return {name: torch.cat([read(module.weight) for module in found]) for name, found in modules.items()}


def rounded(values: torch.Tensor) -> list[float]:
    return [round(value, 6) for value in values.flatten().tolist()]


def write_layout(folder: Path, layout: str) -> None:
    torch.manual_seed(1)
    architecture = SHARED | LAYOUTS[layout]
    model = random_model(architecture)

    def sentence(length: int) -> list[int]:
        return [*torch.randint(2, architecture["vocabulary"], (length - 1,)).tolist(), END]

    pairs = [{"source": sentence(source), "target": sentence(target)} for source, target in LENGTHS]
    results = [
        model(torch.tensor([pair["source"]]), labels=torch.tensor([pair["target"]]), output_attentions=True)
        for pair in pairs
    ]
    for pair, result in zip(pairs, results):
        target = pair["target"]
        pair["logProbabilities"] = rounded(result.logits[0].log_softmax(-1)[range(len(target)), target])
        # The start and end tokens are barred, so that the output is long.
        # Its own cache fails where the decoder is deeper than the encoder.
        options = {"max_new_tokens": 30, "suppress_tokens": [START, END], "use_cache": False}
        pair["greedy"] = model.generate(torch.tensor([pair["source"]]), **options)[0, 1:].tolist()
    logits = torch.cat([result.logits[0] for result in results])
    labels = torch.tensor([token for pair in pairs for token in pair["target"]])
    loss = torch.nn.functional.cross_entropy(logits, labels, label_smoothing=SMOOTHING)
    loss.backward()

    maps = {kind: torch.cat(results[0][f"{kind}_attentions"]) for kind in ("encoder", "decoder", "cross")}
    tensors = in_segue_names(model, lambda weight: weight.detach())
    gradients = in_segue_names(model, lambda weight: weight.grad)
    tensors |= {f"gradient.{name}": value for name, value in gradients.items()}
    tensors |= {f"attention.{kind}": value.detach() for kind, value in maps.items()}
    save_file(tensors, folder / f"{layout}.safetensors")
    program = f"transformers {transformers.__version__}"
    expected = {"program": program, "architecture": architecture, "smoothing": SMOOTHING, "loss": loss.item()}
    (folder / f"{layout}.json").write_text(json.dumps(expected | {"pairs": pairs}) + "\n")


def write_buckets(folder: Path) -> None:
    """For each setting, the offsets at which the bucket changes, each with its new bucket."""
    settings = []
    for buckets, distance in BUCKETS_AND_DISTANCES:
        offsets = torch.arange(-2 * distance, 2 * distance)
        for stack in ("encoder", "decoder"):
            found = T5Attention._relative_position_bucket(offsets, stack == "encoder", buckets, distance)
            starts = [i for i in range(len(found)) if i == 0 or found[i] != found[i - 1]]
            changes = [[offsets[i].item(), found[i].item()] for i in starts]
            settings.append({"stack": stack, "buckets": buckets, "maxDistance": distance, "changes": changes})
    (folder / "buckets.json").write_text(json.dumps(settings) + "\n")


if __name__ == "__main__":
    for name in LAYOUTS:
        write_layout(Path(sys.argv[1]), name)
    write_buckets(Path(sys.argv[1]))
