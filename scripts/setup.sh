# Installs what a task needs, and skips what is there already. Sourced by ./run.

mapfile -t BUILD_PACKAGES < <(grep -v '^#' scripts/build-packages.txt)
TEST_PACKAGES=(ccache chromium clang-format-14 clang-tidy-22 git libgmock-dev libgtest-dev libomp-22-dev
  librapidcheck-dev node-typescript python3-dev python3-venv time)

need_debian() {
  if ! grep -qs '^ID=debian' /etc/os-release; then
    echo "This is not Debian. If a step fails, install this system's equivalents of: $*" >&2
    return
  fi
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# need_python VENV REQUIREMENTS
need_python() {
  cmp -s "$2" "$1/installed.txt" && return
  [[ -x $1/bin/pip ]] || python3 -m venv "$1"
  "$1/bin/pip" install --quiet --requirement "$2"
  cp "$2" "$1/installed.txt"
}
