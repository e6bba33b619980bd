find_package(benchmark REQUIRED)
find_library(BOX2D_LIBRARY box2d REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)

add_executable(carom-bench EXCLUDE_FROM_ALL main.cpp memory.cpp pairs.cpp pairs_boost.cpp peers.cpp simulation.cpp editor.cpp
                                            levels.cpp queries.cpp scenes.cpp)
target_link_libraries(carom-bench PRIVATE carom_test_session benchmark::benchmark ${BOX2D_LIBRARY}
                                          ${CHIPMUNK_LIBRARY})
target_compile_definitions(carom-bench PRIVATE CAROM_EDITOR="$<TARGET_FILE:carom-editor>")
add_dependencies(carom-bench carom-editor)
carom_compile_by_folder(carom-bench)
# Boost is all templates, which the compiler would inline less in a large unit.
set_source_files_properties(pairs_boost.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
