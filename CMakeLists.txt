# With emcmake: the WebAssembly modules. Without: the native core and its tests.
cmake_minimum_required(VERSION 3.24)
project(coppice LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# No fused multiply-add, so that every build rounds every distance alike.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Werror -ffp-contract=off)
include_directories(wasm)
include(scripts/toolchain/libraries.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS wasm/*.cpp)

if(EMSCRIPTEN)
  set(generated ${PROJECT_SOURCE_DIR}/web/engine/generated)
  set(features -msimd128 -fwasm-exceptions)
  add_compile_options(${features} -Oz -DNDEBUG)
  # Not -Oz, which would bring a slower libc.
  add_link_options(${features} -Os -lembind -Wno-version-check -sMODULARIZE -sEXPORT_ES6
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sEXPORT_EXCEPTION_HANDLING_HELPERS
    -sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore)

  # Every visitor downloads this code, so only the hot loops are compiled for speed, and in the
  # widget only the hottest. They are linked first, so that their copy of a shared template is kept.
  set(hot_sources ${core_sources})
  list(FILTER hot_sources INCLUDE REGEX "/wasm/(spatial/|mst/|metric/|base/(matrix|run|sort|thread_pool)|\
hierarchy/(balanced_cuts|condensed_tree|dendrogram|genie_linkage|pieces|membership|rooted_forest|selection)|\
analysis/(colour_slots|placement|principal_components)|cluster/(edits|fit|hdbscan|mst|hybrid/)|\
cluster/rock/(item_counter|items|labelling|latent_classes|links|merging|neighbours|reassignment|\
similarity))")
  set_source_files_properties(${hot_sources} PROPERTIES
    COMPILE_OPTIONS "$<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,lean_objects>,-Oz,-O3>")
  set(hottest_sources ${hot_sources})
  list(FILTER hottest_sources INCLUDE REGEX
    "/(block_forest|block_search|code_kernel|dot_kernel|kd_search|nearest|shortlist|spatial_order)\\.cpp")
  set_source_files_properties(${hottest_sources} PROPERTIES COMPILE_OPTIONS -O3)
  list(REMOVE_ITEM core_sources ${hot_sources})

  add_library(hot_objects OBJECT ${hot_sources})
  add_library(lean_objects OBJECT ${hot_sources})
  add_library(cold_objects OBJECT ${core_sources})
  add_library(threaded_objects OBJECT ${hot_sources} ${core_sources})
  target_compile_options(threaded_objects PUBLIC -pthread)
  target_link_options(threaded_objects PUBLIC -pthread -Wno-pthreads-mem-growth
    -sDEFAULT_PTHREAD_STACK_SIZE=1MB)

  function(add_module name sources)
    add_executable(${name} ${sources})
    target_link_options(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${generated})
  endfunction()

  set(cold $<TARGET_OBJECTS:cold_objects>)
  add_module(single "$<TARGET_OBJECTS:hot_objects>;${cold}" -sENVIRONMENT=web,worker
    "SHELL:--emit-tsd single.d.ts")
  # The widget has no workbench, and without those bindings the linker drops the code behind them.
  set(plotting "$<FILTER:${cold},EXCLUDE,bindings/(hierarchy|profiles|rows|scores)>")
  add_module(widget "$<TARGET_OBJECTS:lean_objects>;${plotting}" -sENVIRONMENT=worker)

  # Browsers and Node get glue of their own: combined glue breaks bundlers. Only Node can start a
  # thread while the caller is busy, so only browsers need a pool made in advance.
  add_module(threaded "" -sENVIRONMENT=web,worker -sPTHREAD_POOL_SIZE=Module.poolSize)
  add_module(node "" -sENVIRONMENT=node -sPTHREAD_POOL_SIZE_STRICT=0)
  target_link_libraries(threaded PRIVATE threaded_objects)
  target_link_libraries(node PRIVATE threaded_objects)

  foreach(name threaded node widget)
    file(GENERATE OUTPUT ${generated}/${name}.d.ts CONTENT "export { default } from './single.js';\n")
  endforeach()
else()
  set(COPPICE_SANITIZERS "address,undefined" CACHE STRING "The value of -fsanitize, or none")
  if(COPPICE_SANITIZERS STREQUAL "none")
    add_compile_options(-O2)
  else()
    add_compile_options(-O1 -gline-tables-only -fsanitize=${COPPICE_SANITIZERS} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${COPPICE_SANITIZERS})
  endif()

  find_package(Threads REQUIRED)
  list(FILTER core_sources EXCLUDE REGEX /wasm/bindings/)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/core/*.cpp)
  add_executable(core_tests ${core_sources} ${test_sources})
  target_include_directories(core_tests PRIVATE tests/core)
  target_link_libraries(core_tests PRIVATE GTest::gtest_main Threads::Threads)
endif()
