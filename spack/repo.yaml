# spack_repo/weft, in the form that Spack had before 1.0.
repo:
  namespace: weft
  subdirectory: spack_repo/weft/packages
