cmake_minimum_required(VERSION 3.28)
project(holdfast LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(HOLDFAST_THREADS "Run replicates on several threads" ON)
option(HOLDFAST_QUICK_LINK "Skip the wasm optimiser, for development" OFF)
set(HOLDFAST_SANITIZERS "" CACHE STRING "Passed to -fsanitize=")

# The toolchain's include folder also holds host headers, which break Emscripten: link only what is needed.
set(library_headers ${CMAKE_BINARY_DIR}/libraries)
file(MAKE_DIRECTORY ${library_headers})
foreach(library eigen3/Eigen boost magic_enum)
  unset(parent CACHE)
  find_path(parent ${library} HINTS $ENV{HOLDFAST_TOOLCHAIN}/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  cmake_path(GET library FILENAME name)
  file(CREATE_LINK ${parent}/${library} ${library_headers}/${name} SYMBOLIC)
endforeach()

# No fused multiply-add and a fixed register count, so that every build rounds alike.
add_compile_options(-Wall -Wextra -Wshadow -Werror -ffp-contract=off -fno-math-errno)
add_compile_definitions(BOOST_MATH_STANDALONE BOOST_MATH_PROMOTE_DOUBLE_POLICY=false
                        EIGEN_ARCH_DEFAULT_NUMBER_OF_REGISTERS=16 EIGEN_NO_CPUID)
foreach(error DOMAIN POLE OVERFLOW EVALUATION ROUNDING)
  add_compile_definitions(BOOST_MATH_${error}_ERROR_POLICY=user_error)
endforeach()
if(EMSCRIPTEN)
  # Eigen vectorises only when it sees SSE, which Emscripten maps to wasm SIMD.
  add_compile_options(-msimd128 -msse4.1 -fwasm-exceptions)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_compile_options(-msse4.2 -mpopcnt)
endif()
if(HOLDFAST_THREADS)
  add_compile_definitions(HOLDFAST_THREADS)
  add_compile_options(-pthread)
  add_link_options(-pthread)
endif()
if(HOLDFAST_SANITIZERS)
  add_compile_options(-O1 -gline-tables-only -fsanitize=${HOLDFAST_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${HOLDFAST_SANITIZERS})
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/src/*.cpp)
add_library(holdfast STATIC ${core_sources})
target_include_directories(holdfast PUBLIC core/include PRIVATE core/src)
target_include_directories(holdfast SYSTEM PUBLIC ${library_headers})

add_executable(bench_core EXCLUDE_FROM_ALL tests/bench/core.cpp)
target_include_directories(bench_core PRIVATE core/src tests)
target_link_libraries(bench_core PRIVATE holdfast)

if(EMSCRIPTEN)
  set_target_properties(bench_core PROPERTIES SUFFIX .cjs)
  target_link_options(bench_core PRIVATE
    -msimd128 -fwasm-exceptions -Wno-version-check -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB)
  add_subdirectory(wasm/bindings)
else()
  enable_testing()
  add_subdirectory(tests)
endif()
