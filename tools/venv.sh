# Sourced by the scripts beside it: moves to the repository's root and defines `install_project`.

cd "$(dirname "${BASH_SOURCE[0]}")/.."
export PATH="$PWD/.venv/bin:$PATH"

fail() {
  printf '%s\n' "error: $1" "${@:2}" >&2
  exit 1
}

find_python() {
  local candidate
  for candidate in ${PYTHON:+"$PYTHON"} python3 python3.14 python3.13 python3.12 python3.11 python; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      "$candidate" -c 'import os, sys; print(os.path.realpath(sys.executable))'
      return
    fi
  done
  fail "tdconv needs Python 3.11 or later; name it in \$PYTHON if it is not on PATH"
}

make_venv() {
  local python
  python=$(find_python)
  "$python" -m venv .venv >/dev/null 2>&1 && return
  # Debian's Python comes without ensurepip, but any pip can fill an environment.
  { "$python" -m venv --without-pip .venv &&
    "$python" -m pip --python .venv/bin/python install --quiet pip; } ||
    fail "$python cannot make a virtual environment" "On Debian: sudo apt-get install python3-venv"
}

# Installs the project into .venv with the extras given, such as "[dev]", unless that is done.
install_project() {
  local stamp=".venv/installed${1:-}" wanted
  wanted=$(pwd && cat pyproject.toml)
  .venv/bin/python -m pip --version >/dev/null 2>&1 || { rm -f .venv/installed* && make_venv; }
  if [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]]; then
    echo "Installing tdconv into .venv" >&2
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable ".${1:-}"
    printf '%s\n' "$wanted" >"$stamp"
  fi
}
