#!/bin/sh
# Installs the agent clients that the tests run, at the versions that they are known to pass with.
# Usage: scripts/install-clients.sh FOLDER, and then set ACERVO_TEST_CLIENTS to that folder.
set -eu
npm install --prefix "$1" --no-audit --no-fund --loglevel=error \
  @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 @google/gemini-cli@0.72.0 opencode-ai@1.19.5
