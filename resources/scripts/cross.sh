# shellcheck shell=bash
# Sourced by the scripts that build for Windows with MinGW, and run what they have built under Wine.

# shellcheck source=resources/scripts/set-up.sh
source "$(dirname "${BASH_SOURCE[0]}")/set-up.sh"

# shellcheck disable=SC2034 # Read by the scripts that source this one.
carom_cross_packages=(g++-mingw-w64-x86-64-posix wine wine64)

windows=$carom_root/build/windows
libraries=$windows/libraries
toolchain=$carom_root/resources/install/mingw.cmake

# Wine gets a C: drive of its own, asks for no downloads and opens no window. It takes file names in the locale's encoding.
export WINEPREFIX=$windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset DISPLAY

# The path of one of MinGW's own libraries.
mingw_file() {
    realpath "$(x86_64-w64-mingw32-g++-posix -print-file-name="$1")"
}

# borrow_headers FOLDER...: offers Debian's headers that suit any system to the builds for Windows, which must not
# see the rest of /usr/include.
borrow_headers() {
    mkdir -p "$libraries/include"
    cp -r --update "${@/#//usr/include/}" "$libraries/include"
}

# configure_for_windows FOLDER [CMAKE_ARGUMENT...]
configure_for_windows() {
    configure "$@" -DCMAKE_TOOLCHAIN_FILE="$toolchain" -DCMAKE_FIND_ROOT_PATH="$libraries" -DCMAKE_PREFIX_PATH="$libraries" \
        -DCMAKE_CROSSCOMPILING_EMULATOR="$carom_root/tests/windows/wine" \
        -DCAROM_BUILD_TESTS=ON -DCAROM_WARNINGS_AS_ERRORS=ON --no-warn-unused-cli
}

# The core alone, in $windows/core. Nothing there links the levels' code, so Clipper's header is enough.
configure_core_for_windows() {
    borrow_headers rapidjson polyclipping
    configure_for_windows "$windows/core" -DCAROM_BUILD_APP=OFF
}

# with_wine COMMAND...: Wine finds the libraries, and stays up between the command's programs.
with_wine() (
    mkdir -p "$WINEPREFIX"
    wineserver --persistent >/dev/null 2>&1 || true # It fails if it is up already.
    trap 'wineserver --kill || true' EXIT # It ends the programs of this C: drive only.
    wine cmd /c exit </dev/null >/dev/null 2>&1 # The first program makes the C: drive, and starts the services.
    WINEPATH="$libraries/bin;$(dirname "$(mingw_file libstdc++-6.dll)");$(dirname "$(mingw_file libwinpthread-1.dll)")" "$@"
)
