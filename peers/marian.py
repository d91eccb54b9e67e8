"""Marian models in transformers. `marian.py build FOLDER` and `marian.py run FOLDER` read JSON and print JSON."""

import io
import json
import sys
from collections import defaultdict
from pathlib import Path

import sentencepiece
import torch
from transformers import MarianConfig, MarianMTModel, MarianTokenizer

# That of Helsinki-NLP/opus-mt-en-fr.
VOCABULARY = 59_514


def learn_pieces(lines: list[str], path: Path) -> list[str]:
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines), model_writer=model, vocab_size=5_000, num_threads=1, minloglevel=2
    )
    path.write_bytes(model.getvalue())
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [processor.id_to_piece(i) for i in range(3, len(processor))]


def random_model() -> MarianMTModel:
    sizes = {"layers": 6, "attention_heads": 8, "ffn_dim": 2048}
    config = MarianConfig(
        **{f"{stack}_{name}": size for stack in ("encoder", "decoder") for name, size in sizes.items()},
        vocab_size=VOCABULARY,
        d_model=512,
        activation_function="swish",
        scale_embedding=True,
        max_position_embeddings=512,
        pad_token_id=VOCABULARY - 1,
        decoder_start_token_id=VOCABULARY - 1,
    )
    torch.manual_seed(1)
    model = MarianMTModel(config).requires_grad_(False)
    # As transformers starts it, a model has no biases and only repeats one token, which would prove little.
    model.final_logits_bias.normal_(0, 0.1)
    for name, parameter in model.named_parameters():
        if parameter.ndim == 1:
            parameter.add_(0.05 * torch.randn_like(parameter))
        elif "q_proj" in name or "k_proj" in name or "fc" in name:
            parameter.mul_(3.5)
    return model


def build(folder: Path, request: dict) -> dict:
    """A model of OPUS-MT's size with random weights, saved in each of the three forms."""
    paths = [folder / name for name in ("source.spm", "target.spm", "vocab.json")]
    learnt = learn_pieces(request["sources"], paths[0]) + learn_pieces(request["targets"], paths[1])
    pieces = list(dict.fromkeys(["</s>", "<unk>", *learnt]))
    pieces += [f"▁filler{i}" for i in range(len(pieces), VOCABULARY - 1)] + ["<pad>"]
    paths[2].write_text(json.dumps({piece: i for i, piece in enumerate(pieces)}))
    tokeniser = MarianTokenizer(*map(str, paths), source_lang="en", target_lang="fr")
    model = random_model()
    for form in ("safetensors", "zip", "legacy"):
        tokeniser.save_pretrained(folder / form)
        model.config.save_pretrained(folder / form)
    model.save_pretrained(folder / "safetensors")
    model.save_pretrained(folder / "zip", safe_serialization=False)
    torch.save(model.state_dict(), folder / "legacy/pytorch_model.bin", _use_new_zipfile_serialization=False)
    return {"parameters": model.num_parameters()}


def log_probabilities(model: MarianMTModel, source: list[int], target: list[int]) -> list[float]:
    labels = torch.tensor([target])
    logits = model(input_ids=torch.tensor([source]), labels=labels).logits
    # Marian itself has no <pad>, so it takes no probability.
    logits[..., model.config.pad_token_id] = -torch.inf
    return logits.log_softmax(-1).gather(-1, labels[..., None]).flatten().tolist()


def greedy(model: MarianMTModel, sources: list[list[int]]) -> list[list[int]]:
    """With Segue's cap on the length, which a model with random weights always reaches."""
    config = model.config
    by_length = defaultdict(list)
    for index, source in enumerate(sources):
        by_length[len(source)].append(index)
    outputs = {}
    for length, indices in by_length.items():
        rows = model.generate(
            torch.tensor([sources[i] for i in indices]),
            num_beams=1,
            max_new_tokens=3 * length + 8,
            forced_eos_token_id=config.eos_token_id,
            bad_words_ids=[[config.pad_token_id]],
        )
        outputs.update(zip(indices, rows.tolist()))
    return [outputs[i] for i in range(len(sources))]


@torch.inference_mode()
def run(folder: Path, request: dict) -> dict:
    """Tokenises `pairs` and scores the first `scored` of them; translates `sentences`."""
    tokeniser = MarianTokenizer.from_pretrained(folder)
    model, loading = MarianMTModel.from_pretrained(folder, output_loading_info=True)
    sources = [tokeniser(source).input_ids for source, _ in request["pairs"]]
    targets = [tokeniser(text_target=target).input_ids for _, target in request["pairs"]]
    outputs = greedy(model, [tokeniser(text).input_ids for text in request["sentences"]])
    return {
        "faults": [fault for faults in loading.values() for fault in faults],
        "sources": sources,
        "targets": targets,
        "scores": [log_probabilities(model, sources[i], targets[i]) for i in range(request["scored"])],
        "translations": tokeniser.batch_decode(outputs, skip_special_tokens=True),
    }


if __name__ == "__main__":
    command = {"build": build, "run": run}[sys.argv[1]]
    json.dump(command(Path(sys.argv[2]), json.load(sys.stdin)), sys.stdout)
