"""Encodes lines and decodes ids with the AutoTokenizer of a T5 on the hub. JSON in, JSON out."""

import json
import sys
from pathlib import Path

from transformers import AutoTokenizer
from transformers.utils import cached_file

if __name__ == "__main__":
    name, request = sys.argv[1], json.load(sys.stdin)
    tokeniser = AutoTokenizer.from_pretrained(name)
    ids = tokeniser(request["lines"], add_special_tokens=False)["input_ids"]
    texts = tokeniser.batch_decode(ids + request["ids"], skip_special_tokens=True)
    folder = Path(cached_file(name, "spiece.model")).parent
    json.dump({"folder": str(folder), "ids": ids, "texts": texts}, sys.stdout)
