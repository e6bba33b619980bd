# shellcheck shell=bash disable=SC2154 # cross.sh sets the folders.
# Sourced by resources/scripts/windows, after cross.sh: builds the libraries that Debian has only for Linux, from its source packages.
# Each is installed in $libraries, with Debian's account of its licences in $libraries/licences.

sources=$windows/sources
# Debian's own moc and rcc serve the Qt for Windows.
host_qt=(-DQT_HOST_PATH=/usr "-DQT_HOST_PATH_CMAKE_DIR=/usr/lib/$(g++ -print-multiarch)/cmake")

# apt_for_sources ARGUMENT...: apt-get on lists of its own, which leaves the system's alone.
apt_for_sources() {
    apt-get -q -o Dir::Etc::SourceList="$sources/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$sources/apt/lists" -o Dir::Cache="$sources/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

# fetch PACKAGE[=VERSION]: unpacks a source package into $sources/PACKAGE, unless a run that was cut short has.
fetch() {
    local name=${1%%=*}
    [[ ! -d $sources/$name ]] || return 0
    mkdir -p "$sources/apt/lists/partial"
    # shellcheck disable=SC2016 # apt fills these in.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' 'Origin: Debian' |
        sort -u >"$sources/apt/sources.list"
    if [[ ! -s $sources/apt/sources.list ]]; then
        echo "apt knows no archive of Debian. This script needs Debian, and apt-get update to have run." >&2
        exit 1
    fi
    rm -rf "${sources:?}/$name"{.part,_*}
    (cd "$sources" && apt_for_sources update && apt_for_sources source --download-only "$1" &&
        dpkg-source --no-check --extract "$name"_*.dsc "$name.part" && mv "$name.part" "$name")
}

# build_library PACKAGE FOLDER [CMAKE_ARGUMENT...]: FOLDER holds the package's CMakeLists.txt.
build_library() {
    local name=$1 folder=$2
    shift 2
    cmake -S "$sources/$name/$folder" -B "$sources/$name.build" -G Ninja --toolchain "$toolchain" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$libraries" "$@"
    cmake --build "$sources/$name.build" --parallel "$(cores)"
    cmake --install "$sources/$name.build" --strip >/dev/null
    mkdir -p "$libraries/licences"
    echo "$name $(dpkg-parsechangelog --file "$sources/$name/debian/changelog" --show-field Version)" >"$libraries/licences/$name.source"
    cp "$sources/$name/debian/copyright" "$libraries/licences/$name.txt"
    rm -rf "${sources:?}/$name"{,.build,_*}
}

is_built() {
    [[ -f $libraries/licences/$1.txt ]]
}

build_qt() {
    # It must have the version of moc and rcc.
    fetch "qt6-base=$(dpkg-query --show --showformat '${source:Version}' qt6-base-dev-tools)"
    # Tablets need a header that Debian removes. Carom uses none of the other features.
    local unused=(network sql dbus printsupport xml vulkan pkg_config tabletevent)
    unused=("${unused[@]/#/-DFEATURE_}")
    build_library qt6-base . "${host_qt[@]}" -DINPUT_opengl=no "${unused[@]/%/=OFF}"
}

build_libraries() {
    is_built qt6-base || build_qt
    if ! is_built muparser; then
        fetch muparser
        build_library muparser . -DENABLE_SAMPLES=OFF -DENABLE_OPENMP=OFF -DBUILD_TESTING=OFF
    fi
    if ! is_built libpolyclipping; then
        fetch libpolyclipping
        build_library libpolyclipping cpp -DBUILD_SHARED_LIBS=OFF -Wno-deprecated
    fi
    if is_built libzstd; then
        return
    elif fetch libzstd; then
        build_library libzstd build/cmake -DZSTD_BUILD_{PROGRAMS,SHARED}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
    else
        echo "The source of zstd cannot be had, so this Carom will not read the layers that it has packed." >&2
    fi
}
