# What the project's scripts share. Source it from Bash. It prints only to stderr, and leaves the current folder alone.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
java=${JAVA_HOME:+$JAVA_HOME/bin/}java

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Names all that is missing at once.
require_tools() {
  local missing=() version
  version=$("${java}c" -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p') || true
  [ "${version:-0}" -ge 17 ] || missing+=("  a JDK, version 17 or later (${java}c${version:+ is version $version})")
  command -v mvn >/dev/null || missing+=("  Maven (mvn)")
  version=$(node --version 2>/dev/null | sed 's/^v\([0-9]*\).*/\1/') || true
  [ "${version:-0}" -ge 20 ] || missing+=("  Node, version 20 or later (node${version:+ is version $version})")
  command -v npm >/dev/null || missing+=("  npm, which comes with Node")
  [ ${#missing[@]} -eq 0 ] || fail "Tickwire needs these. Install them, and run this again:" "${missing[@]}"
}

as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

install_node_packages() {
  [ "$root/node_modules/.package-lock.json" -nt "$root/package-lock.json" ] ||
    (cd "$root" && npm ci --no-audit --no-fund </dev/null >&2)
}

# Lists the sources with their checksums, so that an edit, a new file and a deleted one all show.
sources() {
  (cd "$root" && find . \( -name target -o -name node_modules -o -name .node -o -name dist -o -name .git -o -name docs \) -prune \
    -o -type f \( -path '*/src/main/*' -o -path '*/web/*' -o -name pom.xml -o -name 'package*.json' \) -exec cksum {} + |
    sort)
}

# rebuild MODULE PROJECTS GOAL… runs Maven, with no tests, on projects that include the module, and notes that it is built.
rebuild() {
  local target=$root/$1/target projects=$2 now
  shift 2
  require_tools
  now=$(sources)
  install_node_packages
  rm -rf "$target/lib" "$target/built-from"
  (cd "$root" && mvn --batch-mode --quiet -Dstyle.color=never --projects "$projects" --also-make "$@" \
    -Dmaven.test.skip </dev/null >&2)
  echo "$now" >"$target/built-from"
}

# Runs Maven's goals on all that is published.
build_libraries() {
  rebuild cli bom,redis,testkit,cli "$@"
}

# Builds a module and what it needs, unless nothing has changed since, and sets $classpath to run it.
build() {
  local target=$root/$1/target
  require_tools
  if [ "$(sources)" != "$(cat "$target/built-from" 2>/dev/null)" ]; then
    echo "Building $1…" >&2
    rebuild "$1" "$1" package
  fi
  classpath=$target/classes:$target/lib/*
}
