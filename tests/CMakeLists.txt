find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

add_library(testing INTERFACE)
target_include_directories(testing INTERFACE ${PROJECT_SOURCE_DIR}/core/src ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(testing INTERFACE holdfast nlohmann_json::nlohmann_json)

# One program for each folder of core/, so that work on one area rebuilds only its tests.
file(GLOB areas CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/core core/*)
foreach(area ${areas})
  file(GLOB sources CONFIGURE_DEPENDS core/${area}/*.cpp)
  add_executable(test_${area} ${sources})
  target_link_libraries(test_${area} PRIVATE testing GTest::gtest_main GTest::gmock)
  target_compile_options(test_${area} PRIVATE -O1)
  gtest_discover_tests(test_${area} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
                       PROPERTIES LABELS ${area})
endforeach()

file(GLOB studies CONFIGURE_DEPENDS study/*.cpp)
foreach(source ${studies})
  cmake_path(GET source STEM name)
  add_executable(study_${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(study_${name} PRIVATE testing)
endforeach()
