# Tests both of Weft's recipes: spack --env unit_tests/package/spack install
spack:
  repos:
  - ../../../spack/spack_repo/weft_kokkos
  - ../../../spack/spack_repo/weft
  - .
  specs:
  - simulation
