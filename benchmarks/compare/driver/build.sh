# shellcheck shell=bash
# The part of scripts/compare that builds Weft and both programs.

# logged LOG COMMAND...
logged() {
  local log=$1
  shift
  "$@" &>> "$log" && return
  tail -n 30 "$log" >&2
  die "the build failed; all of its output is in $log"
}

# found FOLDER KEY: what the project's configuration in that folder found.
found() { sed -n "s/^$2=//p" "$1/found.txt"; }

# compile_command FOLDER FILE: as it runs, with any launcher that the package put before it.
compile_command() { ninja -C "$1" -t commands | grep -F -- "/$2" | grep -F -- ' -c '; }

# configure_side FOLDER PREFIX [OPTION]...
configure_side() {
  local folder=$1 prefix=$2
  shift 2
  # Kokkos's own launcher for nvcc admits no other, and compile times must not come from a cache.
  logged "$folder/../build.log" cmake -S "${project:?}" -B "$folder" -G Ninja -UKokkos_DIR \
    -UWeft_DIR -DKokkos_ROOT="$prefix" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_CXX_COMPILER_LAUNCHER= "$@"
  [[ $(found "$folder" folder)/ == "$prefix"/* ]] ||
    die "'$prefix' holds no Kokkos package; CMake went on to $(found "$folder" folder)"
}

# install_weft BUILD DEVICES GPU FLAGS [OPTION]...: with the back ends in Kokkos's list of devices.
install_weft() {
  local build=$1 devices=$2 gpu=$3 flags=$4 openmp=OFF serial=ON cuda=(-DWEFT_ENABLE_CUDA=OFF)
  shift 4
  if [[ $devices == *OPENMP* ]]; then openmp=ON; fi
  if [[ $devices == *OPENMP* || $devices == *THREADS* ]]; then serial=OFF; fi
  if [[ $devices == *CUDA* ]]; then
    find_cuda || die "this Kokkos has CUDA, so Weft needs nvcc 12 or later"
    cuda=(-DWEFT_ENABLE_CUDA=ON ${gpu:+"-DCMAKE_CUDA_ARCHITECTURES=$gpu"})
  fi
  logged "$build/build.log" cmake -S "${root:?}" -B "$build/library" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_INSTALL_PREFIX="$build/install" -DCMAKE_CXX_FLAGS="$flags" -DWEFT_BUILD_TESTS=OFF \
    -DWEFT_BUILD_BENCHMARKS=OFF -DWEFT_ENABLE_OPENMP=$openmp -DWEFT_DEFAULT_SERIAL=$serial \
    "${cuda[@]}" "$@"
  logged "$build/build.log" cmake --build "$build/library" --target install
}

# The members of a CMake list that decide where loops run, in a fixed order.
parallel_devices() { tr ';' '\n' <<< "$1" | sed '/^SERIAL$/d' | sort | xargs; }

# build_programs KOKKOS WEFT BUILD [OPTION]...: fills BUILD/programs. With an empty WEFT, it builds
# the checkout with these options.
build_programs() {
  local kokkos=$1 weft=$2 build=$3 revision='' devices device command flags gpu option choices=()
  shift 3
  [[ -n $(find "$kokkos/" -maxdepth 5 -name KokkosConfig.cmake -print -quit) ]] ||
    die "there is no KokkosConfig.cmake under '$kokkos'; name the prefix of an installed Kokkos"
  [[ -z $weft || -d $weft/share/weft/kokkos ]] || die "'$weft' is not the prefix of a Weft"
  prepare_build ninja
  mkdir -p "$build"/{kokkos,weft,programs}
  : > "$build/build.log"
  say "building; the log is $build/build.log"

  configure_side "$build/kokkos" "$kokkos" -DCMAKE_CXX_FLAGS="${CXXFLAGS:-}"
  devices=$(parallel_devices "$(found "$build/kokkos" devices)")
  for device in $devices; do
    [[ $device =~ ^(OPENMP|THREADS|CUDA)$ ]] || die "this Kokkos has $device, which Weft has not"
  done

  # Kokkos's target brings its architecture flags, so its command is where to read them.
  command=$(compile_command "$build/kokkos" small.cpp)
  flags=$(tr ' ' '\n' <<< "$command" | sed -n '/^-m[a-z]/p' | xargs)
  flags=${CXXFLAGS:+$CXXFLAGS }$flags
  gpu=$(sed -n 's/.*[=_ ]sm_\([0-9]*\).*/\1/p' <<< "$command")
  for option in DEBUG DEBUG_BOUNDS_CHECK CUDA_CONSTEXPR CUDA_RELOCATABLE_DEVICE_CODE; do
    if [[ ";$(found "$build/kokkos" options);" == *";$option;"* ]]; then
      choices+=("-DKokkos_ENABLE_$option=ON")
    fi
  done

  if [[ -z $weft ]]; then
    install_weft "$build" "$devices" "$gpu" "$flags" "$@"
    weft=$build/install
    revision=$(git -C "$root" describe --always --dirty 2> /dev/null) || true
  fi
  configure_side "$build/weft" "$weft/share/weft/kokkos" -DCMAKE_CXX_FLAGS="$flags" "${choices[@]}"
  [[ $(parallel_devices "$(found "$build/weft" devices)") == "$devices" ]] ||
    die "Kokkos has $(found "$build/kokkos" devices), but Weft has $(found "$build/weft" devices)"

  local side
  for side in weft kokkos; do
    logged "$build/build.log" cmake --build "$build/$side" --target compare
    cp -f "$build/$side/compare" "$build/programs/$side"
  done
  {
    echo "info Kokkos: $(found "$build/kokkos" version), with ${devices:-SERIAL}"
    echo "info Weft: $(found "$build/weft" weft_version)${revision:+ ($revision)}"
    echo "info Compiler: $("${CXX:-c++}" --version | sed -n 1p)"
    if [[ $devices == *CUDA* ]] && find_cuda; then
      echo "info nvcc: $("$CUDACXX" --version | sed -n 's/.*, V//p'), for sm_$gpu"
    fi
    echo "info Flags: -O3 -DNDEBUG $flags"
  } > "$build/programs/build.txt"
}
