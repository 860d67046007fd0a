if(NOT MPIEXEC_EXECUTABLE)
  message(FATAL_ERROR "The tests of MPI need mpiexec. On Debian it is in openmpi-bin.")
endif()
set(launch ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG})

# Open MPI 4 and 5 then run as root, with more ranks than cores, unbound, yielding as they wait, and
# over shared memory alone. The last is for an MPICH on UCX.
set(environment
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
  OMPI_MCA_hwloc_base_binding_policy=none PRTE_MCA_hwloc_default_binding_policy=none
  OMPI_MCA_mpi_yield_when_idle=1 OMP_WAIT_POLICY=passive
  OMPI_MCA_pml=ob1 OMPI_MCA_osc=sm OMPI_MCA_btl=^tcp,ofi,openib,uct,usnic,ugni,portals4
  OMPI_MCA_oob_tcp_if_include=lo
  OMPI_MCA_ess_singleton_isolated=1 UCX_TLS=self,sm)

# weft_mpi_test(<name> <ranks> <program> <argument>...)
function(weft_mpi_test name ranks program)
  add_test(NAME ${name}
           COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks} ${MPIEXEC_PREFLAGS}
                   $<TARGET_FILE:${program}> ${ARGN})
endfunction()

# Its own test runs with no launcher.
weft_test_program(weft-mpi-tests halo.cpp messages.cpp placement.cpp)
add_test(NAME mpi-launchers COMMAND weft-mpi-tests "[launchers]")
foreach(ranks 3 8)
  weft_mpi_test(mpi-on-${ranks} ${ranks} weft-mpi-tests)
endforeach()
weft_mpi_test(mpi-threads 2 weft-mpi-tests "[threads]")
weft_mpi_test(mpi-overrun 2 weft-mpi-tests "[overrun]")
# MPICH's own check comes first.
set_tests_properties(mpi-overrun PROPERTIES FAIL_REGULAR_EXPRESSION "the job went on"
                     PASS_REGULAR_EXPRESSION "was too long for 'three';Message truncated")
weft_mpi_test(mpi-placement 2 weft-mpi-tests "[placement]")
weft_mpi_test(mpi-placement-over-openmp 2 weft-mpi-tests "[placement]")
set_property(TEST mpi-placement mpi-placement-over-openmp PROPERTY ENVIRONMENT_MODIFICATION
             OMP_NUM_THREADS=unset: WEFT_NUM_THREADS=unset:)
set_property(TEST mpi-placement-over-openmp APPEND PROPERTY ENVIRONMENT_MODIFICATION
             OMP_PROC_BIND=set:spread OMP_PLACES=set:threads)
weft_mpi_test(mpi-big 2 weft-mpi-tests "[big]")
set_tests_properties(mpi-big PROPERTIES LABELS big RUN_SERIAL ON)

add_test(NAME mpi-heat COMMAND ${CMAKE_COMMAND} "-DLAUNCH=${launch}" "-DFLAGS=${MPIEXEC_PREFLAGS}"
         -DHEAT=$<TARGET_FILE:heat3d_mpi> -P ${CMAKE_CURRENT_SOURCE_DIR}/heat.cmake)
set(need_device mpi-heat)

if(WEFT_BUILD_BENCHMARKS)
  weft_mpi_test(mpi-bench 2 weft-mpi-bench --once halo 5 step 5 message 5)
  list(APPEND need_device mpi-bench)
endif()
set_tests_properties(${need_device} PROPERTIES SKIP_REGULAR_EXPRESSION "no [A-Z]+ GPU was found")

get_directory_property(tests TESTS)
set_property(TEST ${tests} APPEND PROPERTY ENVIRONMENT ${environment})
set_property(TEST ${tests} PROPERTY TIMEOUT 600)
