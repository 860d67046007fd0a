# shellcheck shell=bash
# The part of scripts/compare that measures. It prints the lines that results.awk reads.

# describe_machine PROGRAMS: also gives Kokkos Weft's number of threads, as their defaults differ.
describe_machine() {
  local weft kokkos gpus
  weft=$("$1/weft" --describe) || die "the Weft program does not start"
  KOKKOS_NUM_THREADS=$(awk '/ host threads$/ { print $2 }' <<< "$weft")
  export KOKKOS_NUM_THREADS
  kokkos=$("$1/kokkos" --describe) || die "the Kokkos program does not start"
  [[ $weft == "$kokkos" ]] || die "Weft runs on $weft, but Kokkos on $kokkos"
  echo "info Space: $weft"
  echo "info Processor: $(awk -F ': ' '/^model name/ { print $2; exit }' /proc/cpuinfo)"
  if [[ $weft == Cuda* ]] && gpus=$(nvidia-smi --query-gpu=name --format=csv,noheader); then
    echo "info GPU: $(sort -u <<< "$gpus" | xargs)"
  fi
}

# run_group PROGRAMS SIDE GROUP CASES [SETTING]...: CASES holds one "group/case" on each line.
run_group() {
  local program=$1/$2 side=$2 group=$3 names name lines failed=()
  mapfile -t names < <(grep "^$group/" <<< "$4")
  shift 4
  if ! lines=$("$program" "$@" "${names[@]}"); then
    # A crash takes the rest of the group with it, so each missing case runs again, alone.
    for name in "${names[@]}"; do
      awk -v name="$name" '$1 "/" $2 == name { exit 1 }' <<< "$lines" || continue
      lines+=$'\n'$("$program" "$@" "$name") || failed+=("$name")
    done
    for name in "${failed[@]:-$group}"; do echo "failed $side $name"; done
  fi
  awk -v side="$side" -v group="$group" '$1 == group { $1 = $1; print side, $0 }' <<< "$lines"
}

# measure_cases PROGRAMS ROUNDS CASES [SETTING]...: the sides take turns at each group, and at
# going first, so that a drift of the machine meets both.
measure_cases() {
  local programs=$1 rounds=$2 cases=$3 group round side sides=(kokkos weft)
  shift 3
  export OMP_PROC_BIND=${OMP_PROC_BIND-spread} OMP_PLACES=${OMP_PLACES-threads}
  describe_machine "$programs"
  for ((round = 1; round <= rounds; ++round)); do
    for group in $(cut -d / -f 1 <<< "$cases" | uniq); do
      say "round $round of $rounds: $group (at $SECONDS s)"
      for side in "${sides[@]}"; do run_group "$programs" "$side" "$group" "$cases" "$@"; done
    done
    sides=("${sides[1]}" "${sides[0]}")
  done
}

# time_compile BUILD SIDE FILE OBJECT: user and system time, of the compiler and all that it starts.
time_compile() {
  local folder=$1/$2 command built times TIMEFORMAT='%U %S'
  command=$(compile_command "$folder" "$3.cpp")
  built=$(sed -n 's/.* -o \([^ ]*\) .*/\1/p' <<< "$command")
  if times=$({ time (cd "$folder" && CCACHE_DISABLE=1 sh -c "${command//"$built"/$4}" \
    &> "$4.log"); } 2>&1); then
    awk -v side="$2" -v file="$3" '{ print side, "compile", file, $1 + $2, "s" }' <<< "$times"
  else
    cat "$4.log" >&2
    echo "failed $2 compile/$3"
  fi
}

# measure_compiles BUILD ROUNDS SCRATCH: on at most half the processors, so that few share a core.
measure_compiles() {
  local build=$1 rounds=$2 scratch=$3 file round side running=0 most=$(($(job_count) / 2))
  say "compile times"
  for file in everyday small; do
    for ((round = 1; round <= rounds; ++round)); do
      for side in kokkos weft; do
        time_compile "$build" "$side" "$file" "$scratch/$side-$file-$round.o" &
        if ((++running >= most)); then
          wait -n
          running=$((running - 1))
        fi
      done
    done
  done
  wait
}
