# What the benchmarks' scripts share. Source it after setup.sh.

# Sets $server_cpu and $bots_cpu, or leaves them empty where processes can't be pinned apart.
pick_cpus() {
  local cpus=() range
  server_cpu= bots_cpu=
  if command -v taskset >/dev/null; then
    for range in $(taskset -cp $$ | sed 's/.*: //; s/,/ /g'); do cpus+=($(seq "${range%-*}" "${range#*-}")); done
  fi
  if [ ${#cpus[@]} -lt 2 ]; then
    echo "Pinning takes taskset and two CPUs. This run is unpinned, so don't compare its figures with the docs'." >&2
  else
    server_cpu=${cpus[0]} bots_cpu=${cpus[${#cpus[@]} - 1]}
  fi
}

raise_file_limit() {
  ulimit -n "$(ulimit -Hn)" 2>/dev/null || true
}

# Any Node can install them, which is all that checking their types takes. The warnings are of its version.
install_colyseus_packages() {
  local folder=$root/bench/colyseus
  [ "$folder/node_modules/.package-lock.json" -nt "$folder/package-lock.json" ] ||
    (cd "$folder" && npm ci --no-audit --no-fund --loglevel=error </dev/null >&2)
}

suits_colyseus() {
  local version
  version=$("$1" --version 2>/dev/null | sed 's/^v\([0-9]*\).*/\1/') || true
  [ "${version:-0}" -ge 22 ]
}

# Sets $colyseus_node. One that has to be installed goes beside the packages, where `mvn clean` leaves it.
find_colyseus_node() {
  local prefix=$root/bench/colyseus/.node
  colyseus_node=node
  suits_colyseus "$colyseus_node" && return
  colyseus_node=$prefix/bin/node
  suits_colyseus "$colyseus_node" && return
  command -v micromamba >/dev/null || fail "Colyseus needs Node 22 or later, and the one on the path is older." \
    "Put a newer one on the path, or install micromamba, which can fetch one. Or give bench/compare --no-colyseus."
  echo "Installing Node 24 from conda-forge, for Colyseus…" >&2
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge nodejs=24 </dev/null >&2 &&
    suits_colyseus "$colyseus_node" || fail "micromamba could not install Node. Put Node 22 or later on the path."
}

# Compiles TypeScript for Node. Node could strip the types itself, but its compiler would count as the server's memory.
compile_for_node() {
  install_node_packages
  "$root/node_modules/.bin/esbuild" --bundle --packages=external --platform=node --format=esm --log-level=warning "$@"
}

prepare_colyseus() {
  local folder=$root/bench/colyseus
  find_colyseus_node
  install_colyseus_packages
  compile_for_node "$folder"/src/{run,server,bots,engine}.ts --outdir="$folder/dist"
}
