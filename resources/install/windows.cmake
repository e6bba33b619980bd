# On Windows, Carom is one folder that runs from anywhere. These are its own files. resources/scripts/windows adds the
# libraries, as windeployqt would.

install(TARGETS carom carom-editor RUNTIME DESTINATION .)
install(DIRECTORY resources/examples resources/level-example resources/village-example resources/manual DESTINATION .)
install(FILES resources/scene.schema.json ${here}/ReadMe.txt DESTINATION .)
