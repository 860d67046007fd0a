"""Weft's recipe, for Spack 0.23 and 1.x."""

from pathlib import Path
from typing import List

from spack.package import (
    Executable,
    SkipTest,
    cache_extra_test_sources,
    conflicts,
    depends_on,
    run_after,
    variant,
    version,
)

try:
    from spack_repo.builtin.build_systems.cmake import CMakePackage
    from spack_repo.builtin.build_systems.cuda import CudaPackage
    from spack_repo.builtin.build_systems.rocm import ROCmPackage
except ModuleNotFoundError:  # Before Spack 1.0.
    from spack.package import CMakePackage, CudaPackage, ROCmPackage


class Weft(CMakePackage, CudaPackage, ROCmPackage):
    """Multidimensional Views and parallel loops for CPUs and GPUs, with a drop-in for Kokkos."""

    # The repository that holds this recipe.
    git = Path(__file__).resolve().parents[5].as_uri()
    version("main", branch="main")

    variant("openmp", default=True, description="The OpenMP execution space")
    variant("default_serial", default=False, description="Serial is the default host space")
    variant("opencl", default=False, description="OpenCL devices, buffers and kernels")
    variant("hwloc", default=True, description="Read the topology and bind threads with hwloc")
    variant("mpi", default=False, description="Messages of Views, and halo exchanges")
    variant("shared", default=True, description="A shared library")
    variant("benchmarks", default=True, description="The command weft-bench")

    depends_on("cxx", type="build")
    depends_on("cmake@3.22:", type="build")
    depends_on("cuda@12:", when="+cuda")
    depends_on("rocprim", when="+rocm")
    depends_on("opencl@1.2:", when="+opencl")
    depends_on("hwloc@2:", when="+hwloc")
    depends_on("mpi@3:", when="+mpi")
    depends_on("cli11@2:", type="build", when="+benchmarks")
    depends_on("nlohmann-json@3.9:", type="build", when="+benchmarks")

    conflicts("+cuda", when="+rocm", msg="a build of Weft has one GPU back end")
    conflicts("cuda_arch=none", when="+cuda", msg="name the GPUs, as in cuda_arch=90")
    conflicts("%gcc@:11", msg="Weft needs g++ 12 or later")
    conflicts("%clang@:13", msg="Weft needs clang 14 or later")
    conflicts("platform=darwin", msg="Weft runs on Linux only")
    conflicts("platform=windows", msg="Weft runs on Linux only")

    test_requires_compiler = True

    def cmake_args(self) -> List[str]:
        spec = self.spec
        args = [
            self.define_from_variant(f"WEFT_ENABLE_{name.upper()}", name)
            for name in ("openmp", "cuda", "opencl", "hwloc", "mpi")
        ]
        args += [
            self.define_from_variant("WEFT_ENABLE_HIP", "rocm"),
            self.define_from_variant("WEFT_DEFAULT_SERIAL", "default_serial"),
            self.define_from_variant("WEFT_BUILD_BENCHMARKS", "benchmarks"),
            self.define_from_variant("BUILD_SHARED_LIBS", "shared"),
            self.define("WEFT_BUILD_TESTS", False),
        ]
        if spec.satisfies("+cuda"):
            args.append(self.define_from_variant("CMAKE_CUDA_ARCHITECTURES", "cuda_arch"))
        if spec.satisfies("+rocm"):
            args.append(self.define_from_variant("CMAKE_HIP_ARCHITECTURES", "amdgpu_target"))
        return args + self.gpu_compiler_args()

    def gpu_compiler_args(self) -> List[str]:
        """The compiler of the files with kernels. The spec's own compiles the rest."""
        if self.spec.satisfies("+cuda"):
            return [self.define("CMAKE_CUDA_COMPILER", self.spec["cuda"].prefix.bin.nvcc)]
        if self.spec.satisfies("+rocm"):
            clang = self.spec["llvm-amdgpu"].prefix.bin.join("clang++")
            return [self.define("CMAKE_HIP_COMPILER", clang)]
        return []

    @run_after("install")
    def keep_examples(self) -> None:
        cache_extra_test_sources(self, "examples")

    def test_heat(self) -> None:
        """build the heat example, which checks its result, and run it on the default device"""
        source = self.test_suite.current_test_cache_dir.examples
        cmake = Executable(self.spec["cmake"].prefix.bin.cmake)
        cmake("-S", source, "-B", "heat", f"-DWeft_ROOT={self.prefix}", *self.gpu_compiler_args())
        cmake("--build", "heat", "--target", "heat")
        Executable("heat/heat")("32", "20")

    def test_bench(self) -> None:
        """run a small gather, which weft-bench verifies"""
        if self.spec.satisfies("~benchmarks"):
            raise SkipTest("needs +benchmarks")
        bench = Executable(self.prefix.bin.join("weft-bench"))
        bench("gather", "--preset", "md", "--entities", "1000", "--repeats", "2", "--line")
