include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Weft)
install(TARGETS weft EXPORT WeftTargets)
install(DIRECTORY core/weft algorithms/weft containers/weft nests/weft interop/weft
        ${PROJECT_BINARY_DIR}/include/weft TYPE INCLUDE)
install(EXPORT WeftTargets NAMESPACE Weft:: DESTINATION ${package_dir})

configure_package_config_file(cmake/WeftConfig.cmake.in WeftConfig.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(WeftConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/WeftConfig.cmake ${PROJECT_BINARY_DIR}/WeftConfigVersion.cmake
              cmake/WeftDeviceSources.cmake cmake/WeftHipCompiler.cmake cmake/FindWeftHip.cmake
              cmake/FindWeftHwloc.cmake
        DESTINATION ${package_dir})

include(cmake/WeftInstallKokkos.cmake)
weft_install_kokkos(${package_dir})
