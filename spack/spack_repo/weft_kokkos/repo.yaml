# Wherever this repository is added, `kokkos` is Weft's drop-in.
repo:
  namespace: weft_kokkos
  api: v2.0
