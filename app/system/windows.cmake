# What the two programs need on Windows. First, what it reads from their files: the icon, the version and the manifest.

enable_language(RC)
find_program(CAROM_ICOTOOL icotool REQUIRED)

set(icon ${CMAKE_CURRENT_BINARY_DIR}/carom.ico)
foreach(pixels 16 24 32 48 64 256)
    list(APPEND icon_sizes ${CMAKE_CURRENT_BINARY_DIR}/ico/${pixels}.png)
    draw_icon(carom ${pixels} ${CMAKE_CURRENT_BINARY_DIR}/ico/${pixels}.png)
endforeach()
add_custom_command(OUTPUT ${icon} DEPENDS ${icon_sizes} COMMAND ${CAROM_ICOTOOL} --create -o ${icon} ${icon_sizes} VERBATIM)

set(manifest ${CMAKE_CURRENT_LIST_DIR}/windows.manifest)
configure_file(${CMAKE_CURRENT_LIST_DIR}/windows.rc.in windows.rc @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/windows.rc PROPERTIES OBJECT_DEPENDS "${icon};${manifest}")
add_library(carom_windows_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/windows.rc)
set_target_properties(carom_windows_resources PROPERTIES AUTOMOC OFF COMPILE_OPTIONS "")
target_link_options(carom_windows_resources INTERFACE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
target_link_libraries(carom PRIVATE carom_windows_resources)
target_link_libraries(carom-editor PRIVATE carom_windows_resources)

# Qt would define _UNICODE, and muParser's header would then expect wide strings.
qt_disable_unicode_defines(carom_editor)

# Windows' shells leave it to each program to expand *.tmx.
if(MSVC)
    target_link_options(carom PRIVATE setargv.obj)
else()
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=CRT_glob.o OUTPUT_VARIABLE expander
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    target_link_options(carom PRIVATE ${expander})
endif()
