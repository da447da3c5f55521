#!/bin/bash
# Rewrites the golden rule files from what the learner finds now. Read the diff before committing.
# Run `./run test` once before, which makes the builds and the Python environment that this uses.
set -euo pipefail
cd "$(dirname "$0")/.."
export LUDOVEC_UPDATE_GOLDENS=1

cmake --preset release --log-level=WARNING -DLUDOVEC_TESTS=ON >/dev/null
cmake --build --preset release --target ludovec_cli rules_tests
build/release/rules_tests --gtest_brief=1 --gtest_filter='*Golden*'
"${PYTHON:-.venv/bin/python}" -m pytest -q tests/cli/test_rules.py -k golden
