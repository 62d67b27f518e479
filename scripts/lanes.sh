# Runs jobs side by side. Source this after setup.sh.

lane_logs=$root/.check
lane_jobs=()
# More than the processors, since some lanes often wait, but few enough that they don't slow each other much.
most_lanes=$(($(getconf _NPROCESSORS_ONLN) + 1))

# lane NAME COMMAND… starts a job, once there is room. Its output goes to a file, and is shown if it fails.
lane() {
  local name=$1 log=$lane_logs/$1.log
  shift
  mkdir -p "$lane_logs"
  while [ "$(jobs -pr | wc -l)" -ge "$most_lanes" ]; do sleep 0.5; done
  (
    began=$SECONDS
    if "$@" </dev/null >"$log" 2>&1; then
      echo "Passed: $name, in $((SECONDS - began)) s"
    else
      cat "$log"
      fail "FAILED: $name. That output is also in ${log#"$root/"}."
    fi
  ) &
  lane_jobs+=($!)
}

# Waits for all that have been started, and fails if any has.
await_lanes() {
  local job failures=0
  for job in ${lane_jobs[@]+"${lane_jobs[@]}"}; do wait "$job" || failures=$((failures + 1)); done
  lane_jobs=()
  [ "$failures" -eq 0 ] || fail "$failures of the checks failed."
}
