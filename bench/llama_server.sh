#!/bin/sh
# Gets second opinions on the example bank from a real llama.cpp server with a very small model.
# That proves the protocol and structured output, not accuracy. Needs micromamba, and `slovka` on PATH.
#
#   sh bench/llama_server.sh [COMMAND...]
#
# A command runs against the server in place of the check. Downloads stay in $LLAMA_FOLDER.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
folder=${LLAMA_FOLDER:-${XDG_CACHE_HOME:-$HOME/.cache}/slovka-llama}
port=${LLAMA_PORT:-18080}
mkdir -p "$folder"

[ -x "$folder/llama/bin/llama-server" ] ||
    micromamba create --quiet --yes --prefix "$folder/llama" --channel conda-forge 'llama.cpp=*=cpu*'
if [ ! -f "$folder/model.gguf" ]; then
    python3 -m venv "$folder/python"
    "$folder/python/bin/pip" install --quiet gguf huggingface_hub ml_dtypes safetensors
    HF_HOME="$folder/hub" "$folder/python/bin/python" -P "$root/bench/to_gguf.py" "$folder/draft.gguf"
    mv "$folder/draft.gguf" "$folder/model.gguf"
fi

export SLOVKA_LLM_URL="http://127.0.0.1:$port/v1" SLOVKA_LLM_MODEL=SmolLM2-135M-Instruct
export SLOVKA_LLM_CONCURRENCY=1 SLOVKA_LLM_SECONDS=600
SLOVKA_LLM_KEY=$(python3 -c 'import secrets; print(secrets.token_hex())')
export SLOVKA_LLM_KEY
unset SLOVKA_BROKER_URL SLOVKA_DATABASE_URL
SLOVKA_HOME=$(mktemp -d)
export SLOVKA_HOME

LLAMA_API_KEY=$SLOVKA_LLM_KEY "$folder/llama/bin/llama-server" --model "$folder/model.gguf" \
    --host 127.0.0.1 --port "$port" --ctx-size 4096 --parallel 1 --temp 0 >"$folder/server.log" 2>&1 &
server=$!
trap 'kill "$server"; rm -r "$SLOVKA_HOME"' EXIT
trap 'exit 130' INT TERM
until grep -q 'model loaded' "$folder/server.log"; do
    kill -0 "$server" || { cat "$folder/server.log"; exit 1; }
    sleep 1
done

if [ $# -gt 0 ]; then
    "$@"
    exit
fi
slovka grade "$root/examples/bank.csv" --second-opinion --max-opinions 3 --out "$SLOVKA_HOME/out.jsonl"
python3 - "$SLOVKA_HOME/out.jsonl" <<'END'
import json, sys

rows = [row for row in map(json.loads, open(sys.argv[1], "rb")) if "llm" in row["predictions"]]
for row in rows:
    print(row["id"], row["verdict"], row["solver"], row["predictions"]["llm"])
if not rows or any(row["predictions"]["llm"]["category"] == "bad_reply" for row in rows):
    sys.exit("The server gave no opinion, or one that does not follow the schema.")
END
