find_package(CLI11 REQUIRED)

function(sources_in result)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE code)
    list(TRANSFORM ARGN APPEND "/*.h" OUTPUT_VARIABLE headers)
    file(GLOB found CONFIGURE_DEPENDS ${code} ${headers})
    set(${result} ${found} PARENT_SCOPE)
endfunction()

# What the editor and the command share.
sources_in(shared formats)
add_library(carom_shared STATIC ${shared})
target_include_directories(carom_shared PUBLIC .)
target_compile_definitions(carom_shared PUBLIC CAROM_VERSION="${PROJECT_VERSION}")
target_link_libraries(carom_shared PUBLIC carom_internals)

sources_in(command cli)
add_executable(carom ${command})
target_link_libraries(carom PRIVATE carom_shared CLI11::CLI11)
