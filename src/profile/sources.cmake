target_sources(weft PRIVATE
  profile/advice.cpp
  profile/annotations.cpp
  profile/layout_advice.cpp
  profile/ledger.cpp
  profile/names.cpp
  profile/profiler.cpp
  profile/report.cpp
  profile/session.cpp
  profile/spans.cpp
  profile/tools.cpp
  profile/trace.cpp)
if(WEFT_GPU)
  target_sources(weft PRIVATE profile/gpu_clock.cpp)
endif()
target_link_libraries(weft PRIVATE ${CMAKE_DL_LIBS})
