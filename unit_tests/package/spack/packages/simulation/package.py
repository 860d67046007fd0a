"""A dependent of `kokkos` whose recipe knows nothing of Weft."""

from pathlib import Path

from spack.package import Executable, depends_on, run_after, version

try:
    from spack_repo.builtin.build_systems.cmake import CMakePackage
except ModuleNotFoundError:  # Before Spack 1.0.
    from spack.package import CMakePackage


class Simulation(CMakePackage):
    """Sums ten numbers with Kokkos."""

    has_code = False
    root_cmakelists_dir = str(Path(__file__).parent)
    version("1.0")

    depends_on("cxx", type="build")
    depends_on("kokkos@4.3.01 +openmp ~sycl +debug_bounds_check")

    @run_after("install")
    def check_result(self) -> None:
        output = Executable(self.prefix.bin.simulation)(output=str)
        assert output == "Weft as Kokkos 40301: sum 45\n", output
