"""A `kokkos` that is Weft's drop-in, for Spack 0.23 and 1.x."""

from pathlib import Path

from spack.package import Spec, conflicts, depends_on, install_tree, variant, version

try:
    from spack_repo.builtin.build_systems.cuda import CudaPackage
    from spack_repo.builtin.build_systems.generic import Package
    from spack_repo.builtin.build_systems.rocm import ROCmPackage
    from spack_repo.builtin.packages.kokkos.package import Kokkos as Original
except ModuleNotFoundError:  # Before Spack 1.0.
    from spack.package import CudaPackage, Package, ROCmPackage
    from spack.pkg.builtin.kokkos import Kokkos as Original

# Dependents may name any variant of the original, so all exist. Those not listed below do nothing.
SWITCHES = {
    *Original.devices_variants,
    *Original.options_variants,
    *Original.tpls_variants,
    *("shared", "pic", "wrapper", "cmake_lang", "alloc_async", "apu", "complex_align"),
}
ON_BY_DEFAULT = {"serial", "shared", "complex_align"}
UNSUPPORTED = {"sycl", "openmptarget", "hpx", "cuda_uvm", "tuning"}
# These change only how dependents are compiled.
OPTIONS = (
    "debug",
    "debug_bounds_check",
    "cuda_constexpr",
    "cuda_relocatable_device_code",
    "hip_relocatable_device_code",
)


class Kokkos(Package, CudaPackage, ROCmPackage):
    """Weft's drop-in for Kokkos: its headers and CMake targets, over Weft's runtime."""

    has_code = False

    # The version is the one that the drop-in reports. Its interface is that of 4.x and 5.x.
    for release in map(str, Original.versions):
        if release.startswith(("4.", "5.")):
            version(release)

    for switch in sorted({*SWITCHES, *OPTIONS} - {"cuda", "rocm"}):
        variant(switch, default=switch in ON_BY_DEFAULT, description="As in the original kokkos")
    variant("cxxstd", default="20", values=("17", "20", "23"), description="17 is raised to 20")

    for switch in sorted(UNSUPPORTED & SWITCHES):
        conflicts(f"+{switch}", msg=f"Weft's drop-in has no {switch}")
    conflicts("~complex_align", msg="Weft's complex numbers are always aligned")
    conflicts("+openmp", when="+threads", msg="choose one default host space")

    depends_on("cxx", type="build")
    depends_on("weft +openmp ~default_serial", when="+openmp")
    depends_on("weft ~openmp ~default_serial", when="+threads")
    depends_on("weft +default_serial", when="~openmp ~threads")
    depends_on("weft +hwloc", when="+hwloc")
    for switch in ("cuda", "rocm", "shared"):
        depends_on(f"weft +{switch}", when=f"+{switch}")
        depends_on(f"weft ~{switch}", when=f"~{switch}")
    for chip in CudaPackage.cuda_arch_values:
        depends_on(f"weft cuda_arch={chip}", when=f"+cuda cuda_arch={chip}")
    for chip in ROCmPackage.amdgpu_targets:
        depends_on(f"weft amdgpu_target={chip}", when=f"+rocm amdgpu_target={chip}")

    @property
    def kokkos_cxx(self) -> str:
        """The C++ compiler that dependents should name. The drop-in calls nvcc by itself."""
        if self.spec.satisfies("+rocm"):
            return str(self.spec["hip"].prefix.bin.hipcc)
        return str(globals()["spack_cxx"])  # Spack sets it for a build.

    def setup_dependent_package(self, module: object, dependent_spec: Spec) -> None:
        self.spec.kokkos_cxx = self.kokkos_cxx  # Recipes before Spack 1.0 look there.

    def install(self, spec: Spec, prefix: str) -> None:
        drop_in = Path(spec["weft"].prefix, "share/weft/kokkos")
        for folder in ("bin", "include"):
            install_tree(str(drop_in / folder), str(Path(prefix, folder)))

        choices = f"set(WEFT_KOKKOS_VERSION {spec.version})\n" + "".join(
            f"set(Kokkos_ENABLE_{name.upper()} ON)\n"
            for name in OPTIONS
            if spec.satisfies(f"+{name}")
        )
        package = Path(prefix, "lib/cmake/Kokkos")
        package.mkdir(parents=True)
        for file in (drop_in / "lib/cmake/Kokkos").iterdir():
            (package / file.name).write_text(f'{choices}include("{file}")\n')
