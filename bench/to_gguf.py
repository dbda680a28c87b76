"""Downloads SmolLM2-135M-Instruct and writes it as GGUF, the format that llama.cpp serves.

`bench/llama_server.sh` runs it in an environment of its own: python to_gguf.py FILE
"""

import json
import sys
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401 - teaches NumPy the weights' bfloat16
import numpy as np
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def convert(folder: Path, target: Path) -> None:
    config = json.loads((folder / "config.json").read_bytes())
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_name(MODEL)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    _add_tokenizer(writer, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in load_file(folder / "model.safetensors").items():
        if count := heads.get(name.split(".")[-2]):
            weights = _interleaved(weights, count)
        precision = np.float16 if weights.ndim > 1 else np.float32
        writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), weights.astype(precision))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_tokenizer(writer: Any, folder: Path) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ids = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    kinds = gguf.TokenType
    writer.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def _interleaved(weights: Any, heads: int) -> Any:
    """Transformers rotates the two halves of a head, and llama.cpp its neighbouring pairs."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


if __name__ == "__main__":
    files = snapshot_download(MODEL, allow_patterns=["*.json", "merges.txt", "model.safetensors"])
    convert(Path(files), Path(sys.argv[1]))
