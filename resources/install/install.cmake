# What `cmake --install` and `cpack` give.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(data ${CMAKE_INSTALL_DATADIR})

if(WIN32 AND CAROM_BUILD_APP)
    include(${here}/windows.cmake)
    return()
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/carom)
install(TARGETS carom_core EXPORT carom INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/include/carom TYPE INCLUDE)
install(EXPORT carom NAMESPACE carom:: FILE carom-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(carom-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/carom-config-version.cmake DESTINATION ${package_folder})
install(FILES resources/scene.schema.json DESTINATION ${data}/carom)

if(NOT CAROM_BUILD_APP)
    return()
endif()

install(TARGETS carom carom-editor BUNDLE DESTINATION .)
install(DIRECTORY resources/examples resources/level-example resources/village-example DESTINATION ${data}/carom)
install(DIRECTORY resources/manual TYPE DOC)
install(FILES ${here}/copyright TYPE DOC)
install(FILES ${here}/carom.1 ${here}/carom-editor.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${here}/org.carom.Carom.desktop DESTINATION ${data}/applications)
install(FILES ${here}/org.carom.Carom.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ${here}/org.carom.Carom.mime.xml DESTINATION ${data}/mime/packages RENAME org.carom.Carom.xml)
install(FILES resources/icons/carom.svg DESTINATION ${data}/icons/hicolor/scalable/apps RENAME org.carom.Carom.svg)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Carom project")
set(CPACK_PACKAGE_DESCRIPTION
    "Shows which colliders overlap, touch or nearly touch, and plays balls through\nthem. Holds the editor, the command and the C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, and so cannot be read off the programs.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.7), fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qt6-translations-l10n)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, fonts-noto-cjk")
include(CPack)
