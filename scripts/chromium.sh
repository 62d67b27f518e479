# Source this after setup.sh.

has_chromium() {
  local name
  for name in "${CHROMIUM:-}" chromium-headless-shell chromium chromium-browser google-chrome \
    /Applications/Chromium.app/Contents/MacOS/Chromium \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    if [ -n "$name" ] && "$name" --version >/dev/null 2>&1; then
      CHROMIUM=$(command -v "$name")
      export CHROMIUM
      return 0
    fi
  done
  return 1
}

# Sets $CHROMIUM, which the browser tests read.
install_chromium() {
  has_chromium && return
  echo "Installing Chromium for the browser tests…" >&2
  if command -v apt-get >/dev/null; then
    # Debian has a build with no windows, in which the tests take less time.
    local install=(as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends fonts-dejavu-core)
    as_root apt-get update -qq && { "${install[@]}" chromium-headless-shell || "${install[@]}" chromium; }
  elif command -v dnf >/dev/null; then
    as_root dnf install -y chromium
  elif command -v pacman >/dev/null; then
    as_root pacman -S --noconfirm chromium
  elif command -v apk >/dev/null; then
    as_root apk add chromium
  elif command -v brew >/dev/null; then
    brew install --cask google-chrome
  fi >&2 || true
  has_chromium || fail "The browser tests need Chromium, and it could not be installed." \
    "Install it or Chrome, or set CHROMIUM to its path, and run this again."
}
