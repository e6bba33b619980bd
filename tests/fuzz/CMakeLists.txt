add_library(carom_fuzz_support OBJECT exercise.cpp mutator.cpp)
carom_compile_by_folder(carom_fuzz_support)
target_link_libraries(carom_fuzz_support PUBLIC carom_test_support)

# Without libFuzzer the targets are only compiled, so that they keep up with the code.
foreach(name scene_fuzzer tiled_fuzzer project_fuzzer rules_fuzzer patcher_fuzzer)
    if(CAROM_SANITIZE MATCHES fuzzer)
        add_executable(${name} ${name}.cpp)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name} OBJECT ${name}.cpp)
    endif()
    target_link_libraries(${name} PRIVATE carom_fuzz_support)
endforeach()
