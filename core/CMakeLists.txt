find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h)
if(NOT RAPIDJSON_INCLUDE_DIR)
    message(FATAL_ERROR "Carom needs RapidJSON's headers: install rapidjson-dev, or set RAPIDJSON_INCLUDE_DIR.")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(level_sources ${sources})
list(FILTER level_sources INCLUDE REGEX "/core/(level|lint)/[^/]+$")
list(REMOVE_ITEM sources ${level_sources})
add_library(carom_core STATIC ${sources})
add_library(carom::core ALIAS carom_core)
carom_compile_by_folder(carom_core)
set_target_properties(carom_core PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME core)
target_compile_features(carom_core PUBLIC cxx_std_20)
target_include_directories(carom_core PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_include_directories(carom_core SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add rounds differently, and runs must be the same bit for bit on every machine.
    target_compile_options(carom_core PUBLIC -ffp-contract=off
                                      PRIVATE -fno-math-errno -fno-trapping-math -fno-semantic-interposition -Wconversion -Wshadow)
endif()
# A folder is one large unit, in which g++ would stop inlining early. That slows the simulation by a fifth.
target_compile_options(carom_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=300>)

# g++ stores a Vec2 argument as two halves and loads it as one, and that stall slows ShapeSet::moveBy() by half.
set_source_files_properties(queries/shape_set.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

# The headers outside include/ serve Carom's own programs and tests, and may change in any release.
add_library(carom_internals INTERFACE)
target_include_directories(carom_internals INTERFACE .)
target_link_libraries(carom_internals INTERFACE carom_core)

# Levels and their checks. They need Clipper, so they are no part of the library that a game builds.
if(CAROM_BUILD_APP)
    find_library(CLIPPER_LIBRARY polyclipping REQUIRED)
    add_library(carom_level STATIC ${level_sources})
    carom_compile_by_folder(carom_level)
    target_link_libraries(carom_level PUBLIC carom_internals PRIVATE ${CLIPPER_LIBRARY})
    target_compile_options(carom_level PRIVATE $<$<CONFIG:Release>:-O2> -fno-math-errno -Wconversion -Wshadow)
endif()
