# Formatters and linters; a warning is an error. Sourced by ./run.

need_tools() {
  need_debian "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
  need_python .venv scripts/requirements.txt
}

cpp_files() {
  git ls-files --cached --others --exclude-standard -- "$@" | grep -E '\.(h|cpp)$' |
    xargs -r ls 2>/dev/null || true
}

format() {
  need_tools
  cpp_files | xargs -r clang-format-14 -i
  .venv/bin/ruff check --quiet --fix-only
  .venv/bin/ruff format --quiet
}

# clang-tidy reads the unity files, which parses each library's headers once for a whole folder.
tidy() {
  local folders unit
  folders=$(IFS='|' && echo "$PWD/(${*:-.})")
  cmake --preset debug --log-level=WARNING -DLUDOVEC_PYTHON=ON \
    -DPython_EXECUTABLE="$PWD/.venv/bin/python" >/dev/null
  sed -n 's/^ *"file": "\(.*\)".*/\1/p' build/debug/compile_commands.json | while read -r unit; do
    if [[ $unit == */Unity/* ]]; then
      if grep -qE "$folders" "$unit"; then echo "$unit"; fi
    elif [[ $unit =~ $folders && $unit != */nanobind/* ]]; then
      echo "$unit"
    fi
  done | xargs -r -d '\n' -n 1 -P "$(nproc)" clang-tidy-22 -p build/debug --quiet \
    --config-file=.clang-tidy --extra-arg=-w
}

lint() {
  need_tools
  cpp_files "$@" | xargs -r clang-format-14 --dry-run --Werror
  .venv/bin/ruff check --quiet "$@"
  .venv/bin/ruff format --quiet --check "$@"
  (($#)) || wheel # mypy reads the stub of the native module.
  (($#)) || .venv/bin/mypy
  tsc --project web
  tidy "$@"
}
