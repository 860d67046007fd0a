# shellcheck shell=bash
# Shared by the scripts: installs what is missing, and sets up the build's environment.
# It writes only to stderr, so that a script's stdout stays its own.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
readonly root

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

die() {
  say "$@"
  exit 1
}

has() { command -v "$1" > /dev/null; }

# Prints the comment at the head of the running script.
usage() { sed -n '2,/^[^#]/s/^# \{0,1\}//p' "${BASH_SOURCE[-1]}"; }

# at_least VERSION MINIMUM
at_least() { [[ $(printf '%s\n' "$1" "$2" | sort -V | sed -n 1p) == "$2" ]]; }

# compiles SOURCE [FLAG]...: whether the C++ compiler accepts that text.
compiles() {
  local source=$1
  shift
  "${CXX:-c++}" -x c++ -o /dev/null "$@" - <<< "$source" &> /dev/null
}

# Looks where CMake will: in the compiler's own folders, and under CMAKE_PREFIX_PATH.
has_header() {
  local prefix prefixes flags=()
  IFS=: read -ra prefixes <<< "${CMAKE_PREFIX_PATH:-}"
  for prefix in "${prefixes[@]}"; do flags+=("-I$prefix/include"); done
  compiles "#if !__has_include(<$1>)"$'\n#error\n#endif' -E "${flags[@]}"
}

is_present() {
  case $1 in
    compiler) has "${CXX:-c++}" ;;
    make) has make || has ninja ;;
    gnu-make) has make ;;
    hwloc) has_header hwloc.h ;;
    opencl) has_header CL/cl.h && compiles 'int main() {}' -lOpenCL ;;
    pocl) compgen -G '/etc/OpenCL/vendors/pocl*.icd' > /dev/null ;;
    catch2) has_header catch2/catch.hpp || has_header catch2/catch_all.hpp ;;
    cli11) has_header CLI/CLI.hpp ;;
    json) has_header nlohmann/json.hpp ;;
    hip) has hipcc && has_header hip/hip_runtime.h && has_header rocprim/rocprim_version.hpp ;;
    mpi) has mpicxx && has mpiexec ;;
    numpy) python3 -c 'import numpy' &> /dev/null || /usr/bin/python3 -c 'import numpy' &> /dev/null ;;
    dlpack) has_header dlpack/dlpack.h ;;
    kokkos) has_header trilinos/Kokkos_Core.hpp || has_header Kokkos_Core.hpp ;;
    clang) CXX=clang++ compiles $'#include <omp.h>\nint main() {}' -fopenmp ;;
    libfuzzer)
      CXX=clang++ compiles 'extern "C" int LLVMFuzzerTestOneInput() { return 0; }' \
        -fsanitize=fuzzer,address,undefined
      ;;
    aarch64) has aarch64-linux-gnu-g++ && has qemu-aarch64 ;;
    clang-omp-14) compgen -G '/usr/lib/llvm-14/lib/clang/*/include/omp.h' > /dev/null ;;
    *) has "$1" ;;
  esac
}

# packages_of MANAGER NEED
packages_of() {
  case $1:$2 in
    apt-get:compiler) echo g++ ;;
    pacman:compiler) echo gcc ;;
    *:compiler) echo gcc-c++ ;;
    apt-get:hwloc) echo libhwloc-dev ;;
    dnf:hwloc | zypper:hwloc) echo hwloc-devel ;;
    apt-get:opencl) echo ocl-icd-opencl-dev ;;
    dnf:opencl | zypper:opencl) echo ocl-icd-devel opencl-headers ;;
    pacman:opencl) echo ocl-icd opencl-headers ;;
    apt-get:pocl) echo pocl-opencl-icd ;;
    dnf:catch2) echo catch-devel ;;
    zypper:catch2) echo Catch2-devel ;;
    apt-get:cli11) echo libcli11-dev ;;
    dnf:cli11 | zypper:cli11) echo cli11-devel ;;
    apt-get:json) echo nlohmann-json3-dev ;;
    dnf:json) echo json-devel ;;
    zypper:json) echo nlohmann_json-devel ;;
    pacman:json) echo nlohmann-json ;;
    apt-get:ninja | dnf:ninja) echo ninja-build ;;
    apt-get:hip) echo hipcc libamdhip64-dev rocm-device-libs librocprim-dev ;;
    apt-get:mpi) echo libopenmpi-dev openmpi-bin ;;
    dnf:mpi | zypper:mpi) echo openmpi-devel ;;
    pacman:mpi) echo openmpi ;;
    pacman:numpy) echo python-numpy ;;
    *:numpy) echo python3-numpy ;;
    apt-get:dlpack) echo libdlpack-dev ;;
    apt-get:kokkos) echo libtrilinos-kokkos-dev ;;
    dnf:kokkos | zypper:kokkos) echo kokkos-devel ;;
    apt-get:clang) echo clang libomp-dev ;;
    dnf:clang | zypper:clang) echo clang libomp-devel ;;
    pacman:clang) echo clang openmp ;;
    apt-get:libfuzzer) echo libclang-rt-dev ;;
    *:libfuzzer) echo compiler-rt ;;
    apt-get:aarch64) echo g++-aarch64-linux-gnu qemu-user ;;
    pacman:aarch64) echo aarch64-linux-gnu-gcc qemu-user ;;
    pacman:pkg-config) echo pkgconf ;;
    *:gnu-make) echo make ;;
    apt-get:dpkg-shlibdeps) echo dpkg-dev ;;
    apt-get:clang-omp-14) echo libomp-14-dev ;;
    *) echo "$2" ;;
  esac
}

# install_missing NEED...: fails if one is still missing afterwards.
install_missing() {
  local item manager command words missing=() packages=() as_root=()
  for item in "$@"; do is_present "$item" || missing+=("$item"); done
  ((${#missing[@]})) || return 0

  for manager in apt-get dnf zypper pacman none; do has $manager && break; done
  case $manager in
    apt-get) command=(apt-get install -y --no-install-recommends) ;;
    dnf | zypper) command=("$manager" install -y) ;;
    pacman) command=(pacman -S --needed --noconfirm) ;;
    none)
      say "missing: ${missing[*]}; found none of apt-get, dnf, zypper and pacman to install it"
      return 1
      ;;
  esac
  for item in "${missing[@]}"; do
    read -ra words <<< "$(packages_of "$manager" "$item")"
    packages+=("${words[@]}")
  done
  command+=("${packages[@]}")

  if (($(id -u) != 0)); then
    if ! has sudo; then
      say "missing: ${missing[*]}; as root, run: ${command[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  say "installing ${packages[*]}"
  # One unreachable source fails the update, though the others may hold the packages.
  if [[ $manager == apt-get ]]; then "${as_root[@]}" apt-get update -qq >&2 || true; fi
  if ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive "${command[@]}" >&2; then
    say "this failed: ${command[*]}"
    return 1
  fi
  hash -r
  for item in "${missing[@]}"; do
    is_present "$item" && continue
    say "$item is still missing after installing ${packages[*]}"
    return 1
  done
}

need() {
  install_missing "$@" ||
    die "install what is missing, or add its prefix to PATH and CMAKE_PREFIX_PATH, and run again"
}

# One job per processor, and per 2 GiB of free memory, which nvcc can take.
job_count() {
  local jobs by_memory
  jobs=$(env -u OMP_NUM_THREADS nproc)
  by_memory=$(awk '/^MemAvailable:/ { print int($2 / 2097152) }' /proc/meminfo 2> /dev/null) || true
  if [[ -n $by_memory ]] && ((by_memory < jobs)); then jobs=$by_memory; fi
  # A container sees all of its host, but may use only this much.
  local quota period limit
  if read -r quota period 2> /dev/null < /sys/fs/cgroup/cpu.max && [[ $quota != max ]] &&
    ((quota / period < jobs)); then jobs=$((quota / period)); fi
  if read -r limit 2> /dev/null < /sys/fs/cgroup/memory.max && [[ $limit != max ]] &&
    ((limit >> 31 < jobs)); then jobs=$((limit >> 31)); fi
  echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$((jobs > 0 ? jobs : 1))}"
}

# prepare_build [NEED]...: installs the tools and these libraries, and fills cmake_options.
prepare_build() {
  [[ -z ${CXX:-} ]] || has "$CXX" || die "CXX is '$CXX', which is not the name of one program"
  need compiler cmake make
  # Headers can be looked for only once there is a compiler.
  need "$@"
  install_missing hwloc || say "going on without hwloc: no thread binding, and less topology"

  compiles $'#include <concepts>\nstatic_assert(std::integral<int>);' -std=c++20 -fsyntax-only ||
    die "${CXX:-c++} does not compile C++20; set CXX to g++ 12, clang++ 14 or later"
  local version
  version=$(cmake --version | awk 'NR == 1 { print $3 }')
  at_least "$version" 3.22 || die "CMake $version is too old; put 3.22 or later on the PATH"

  cmake_options=(-DWEFT_ENABLE_OPENMP=ON)
  if ! compiles $'#include <omp.h>\nint main() { return omp_get_thread_num(); }' -fopenmp; then
    say "${CXX:-c++} has no OpenMP; using the Threads back end"
    cmake_options=(-DWEFT_ENABLE_OPENMP=OFF)
  fi

  CMAKE_BUILD_PARALLEL_LEVEL=$(job_count)
  export CMAKE_BUILD_PARALLEL_LEVEL
  if has ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  if has ccache; then
    export CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER-ccache}
    export CMAKE_CUDA_COMPILER_LAUNCHER=${CMAKE_CUDA_COMPILER_LAUNCHER-ccache}
    # Otherwise ccache hashes only the device pass of nvcc, and misses changes to host code.
    export CCACHE_DEPEND=1
  fi
}

# Fills opencl_options: OpenCL is built where it is found. WEFT_OPENCL=0 leaves it out, and
# WEFT_OPENCL=1 installs it with PoCL, and lets none of its tests skip.
choose_opencl() {
  opencl_options=(-DWEFT_ENABLE_OPENCL=OFF)
  if [[ ${WEFT_OPENCL:-} == 1 ]]; then need opencl pocl; fi
  [[ ${WEFT_OPENCL:-} != 0 ]] && is_present opencl || return 0
  # shellcheck disable=SC2034  # The callers read it.
  opencl_options=(-DWEFT_ENABLE_OPENCL=ON "-DWEFT_TESTS_NEED_OPENCL=${WEFT_OPENCL:-0}")
}

# Fills mpi_options: MPI is built where it is found. WEFT_MPI=0 leaves it out, and WEFT_MPI=1
# installs Open MPI.
choose_mpi() {
  mpi_options=(-DWEFT_ENABLE_MPI=OFF)
  if [[ ${WEFT_MPI:-} == 1 ]]; then need mpi; fi
  [[ ${WEFT_MPI:-} != 0 ]] && is_present mpi || return 0
  # shellcheck disable=SC2034  # The callers read it.
  mpi_options=(-DWEFT_ENABLE_MPI=ON)
}

# Succeeds, and exports CUDACXX, if there is an nvcc of version 12 or later and WEFT_CUDA is not 0.
find_cuda() {
  [[ ${WEFT_CUDA:-} != 0 ]] || return 1
  local nvcc version
  for nvcc in "${CUDACXX:-}" nvcc "${CUDA_HOME:-}/bin/nvcc" /usr/local/cuda/bin/nvcc; do
    has "$nvcc" || continue
    version=$("$nvcc" --version | sed -n 's/.*release \([0-9.]*\).*/\1/p')
    if at_least "$version" 12; then
      CUDACXX=$(command -v "$nvcc")
      export CUDACXX
      # nvcc would otherwise take the g++ on the PATH, whatever compiles the other files.
      if [[ -n ${CXX:-} ]]; then export CUDAHOSTCXX=${CUDAHOSTCXX:-$CXX}; fi
      return 0
    fi
    say "passing over $nvcc: it is version $version, and Weft needs 12 or later"
  done
  return 1
}

# Succeeds if this machine has an AMD GPU that computes.
has_amd_gpu() { grep -qs '^simd_count [1-9]' /sys/class/kfd/kfd/topology/nodes/*/properties; }

# Installs hipcc if need be, and makes it the C++ compiler.
use_hipcc() {
  local rocm=${ROCM_PATH:-/opt/rocm}
  if [[ -x $rocm/bin/hipcc ]]; then
    export PATH=$rocm/bin:$PATH CMAKE_PREFIX_PATH=$rocm${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
  fi
  need compiler
  need hip
  # hipcc may prefer NVIDIA's platform where it finds nvcc.
  CXX=$(command -v hipcc)
  export CXX HIP_PLATFORM=amd
}

# Makes sure that build/host has its config.hpp and its list of compile commands.
configure_host() {
  prepare_build catch2 cli11 json opencl mpi
  cmake -S "$root" --preset host "${cmake_options[@]}" -DWEFT_ENABLE_OPENCL=ON \
    -DWEFT_ENABLE_MPI=ON > /dev/null
}

# Fills hip_flags with what compiles a file for HIP over the host build's configuration.
set_hip_flags() {
  # shellcheck disable=SC2034  # The callers read it.
  hip_flags=(-x hip -std=c++20 --offload-arch=gfx90a -DWEFT_ENABLE_HIP
    "-I$root/core" "-I$root/algorithms" "-I$root/containers" "-I$root/nests" "-I$root/interop"
    "-I$root/build/host/include" "-I$root/src" "-I$root/benchmarks" "-I$root/unit_tests"
    "-I$root/algorithms/src" "-I$root/interop/src" "-I$root/compat/include")
}
