#!/usr/bin/env bash
# Generates a Python client from a new server's OpenAPI file, checks the example's types, and runs it.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap '[[ -z "${server:-}" ]] || kill "$server"; wait; rm -rf "$work"' EXIT
cd "$work"

python3 -m venv venv
PATH="$work/venv/bin:$PATH"
pip install --quiet --disable-pip-version-check 'openapi-python-client~=0.29.1' mypy types-python-dateutil

export ACERVO_EMBEDDINGS=off ACERVO_DIR="$work/memory" NO_PROXY=127.0.0.1 no_proxy=127.0.0.1
field() { python3 -c "import json; print(json.loads(input())['$1'])"; }
mkfifo started
node "$root/dist/acervo.cjs" serve --port 0 --no-open >started 2>/dev/null &
server=$!
ACERVO_URL=$(field url <started)
ACERVO_TOKEN=$(node "$root/dist/acervo.cjs" tokens create --all-users --json | tr -d '\n' | field token)
export ACERVO_URL ACERVO_TOKEN

openapi-python-client generate --url "$ACERVO_URL/openapi.json" --meta none --output-path acervo_client >log 2>&1
if grep -E '^(WARNING|Unable)' log | grep -vE 'GET /api/(export|attachments)'; then
  echo "The generator could not read those parts of the OpenAPI file." >&2
  exit 1
fi

cp "$root/examples/python_client.py" .
mypy --strict --follow-imports=silent python_client.py
python3 python_client.py | tee output
grep -qx 'Saved: confirmed' output
grep -qx 'Found: Kai is allergic to peanuts.' output
[[ $(grep -c 'allergic to peanuts' output) -eq 2 ]]
