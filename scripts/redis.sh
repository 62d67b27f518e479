# Source this after setup.sh.

has_redis() {
  local name
  for name in "${REDIS_SERVER:-}" redis-server valkey-server; do
    if [ -n "$name" ] && "$name" --version >/dev/null 2>&1; then
      REDIS_SERVER=$(command -v "$name")
      export REDIS_SERVER
      return 0
    fi
  done
  return 1
}

# Sets $REDIS_SERVER. Whoever needs a Redis starts that program on a free port.
install_redis() {
  has_redis && return
  echo "Installing Redis for the cluster's tests…" >&2
  if command -v apt-get >/dev/null; then
    as_root apt-get update -qq &&
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends redis-server
  elif command -v dnf >/dev/null; then
    as_root dnf install -y valkey || as_root dnf install -y redis
  elif command -v pacman >/dev/null; then
    as_root pacman -S --noconfirm valkey
  elif command -v apk >/dev/null; then
    as_root apk add redis
  elif command -v brew >/dev/null; then
    brew install redis
  fi >&2 || true
  has_redis || fail "The cluster's tests need redis-server or valkey-server, and neither could be installed." \
    "Install one, or set REDIS_SERVER to its path, and run this again."
}
