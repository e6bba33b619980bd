cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

if(CAROM_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(carom GIT_REPOSITORY ${CAROM_GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(carom)
else()
    find_package(carom 0.2 REQUIRED)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE carom::core)
