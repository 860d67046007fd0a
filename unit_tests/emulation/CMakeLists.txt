# The GPU back end's own headers, compiled by the host compiler over an emulated GPU.
add_library(weft-emulator OBJECT emulator.cpp)
weft_warnings(weft-emulator)
target_compile_features(weft-emulator PRIVATE cxx_std_20)
# Fibres change stacks with longjmp, which neither of these checks can follow.
set(fibre_options -U_FORTIFY_SOURCE -fno-sanitize=address)
target_compile_options(weft-emulator PRIVATE ${fibre_options})

find_package(Threads REQUIRED)
foreach(width 32 64)
  set(name weft-emulation-${width})
  weft_test_program(${name} kernels.cpp nests.cpp queue.cpp)
  target_link_libraries(${name} PRIVATE weft-emulator Threads::Threads)
  target_compile_definitions(${name} PRIVATE WEFT_EMULATED_WARP_SIZE=${width})
  # The host compiler does not know `#pragma unroll`.
  target_compile_options(${name} PRIVATE ${fibre_options} -Wno-unknown-pragmas)
endforeach()
# clang-tidy would read each file once for each width.
set_target_properties(weft-emulation-32 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
