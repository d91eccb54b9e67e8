"""Trains SentencePiece models with the options given, and cuts lines with each. JSON in, JSON out."""

import base64
import io
import json
import sys

import sentencepiece


def run(training: list[str], lines: list[str], options: dict) -> dict:
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(training), model_writer=model, num_threads=1, minloglevel=2, **options
    )
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return {
        "model": base64.b64encode(model.getvalue()).decode(),
        "pieces": [processor.encode(line, out_type=str) for line in lines],
    }


if __name__ == "__main__":
    request = json.load(sys.stdin)
    json.dump(
        [run(request["training"], request["lines"], options) for options in request["options"]], sys.stdout
    )
