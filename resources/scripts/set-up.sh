# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing and builds.

carom_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# shellcheck disable=SC2034 # Read by the scripts that source this one.
carom_packages=(
    g++ cmake ninja-build rapidjson-dev libcli11-dev libgl-dev libxkbcommon-dev fonts-dejavu-core
    qt6-base-dev qt6-qpa-plugins qt6-svg-dev qt6-charts-dev qt6-tools-dev qt6-tools-dev-tools qt6-l10n-tools
    zlib1g-dev libzstd-dev libmuparser-dev qt6-translations-l10n libqt6opengl6-dev libpolyclipping-dev libdtl-dev
)

# shellcheck disable=SC2034
carom_test_packages=(
    libgeos-dev tiled ffmpeg locales strace python3-jsonschema
    git make dpkg-dev file groff-base desktop-file-utils shared-mime-info appstream
)

# shellcheck disable=SC2034
carom_sanitizer_packages=(clang libclang-rt-dev lld)

# shellcheck disable=SC2034
carom_bench_packages=(libbenchmark-dev libboost-dev libbox2d-dev libchipmunk-dev time)

is_installed() {
    dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

# Ubuntu 22.04 has other names for two of Qt's packages.
name_here() {
    if [[ $1 =~ ^qt6-(svg|charts)-dev$ ]] && ! apt-cache show "$1" 2>/dev/null | grep '^Package:' >/dev/null; then
        echo "libqt6${BASH_REMATCH[1]}6-dev"
    else
        echo "$1"
    fi
}

install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. If the build fails, install this system's equivalents of: $*" >&2
        return
    fi
    local package missing=() names=() as_root=()
    for package in "$@"; do
        is_installed "$package" || is_installed "$(name_here "$package")" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    local in_turn=(flock "${BASH_SOURCE[0]}") # CI runs two scripts at once, and apt refuses the second.
    "${in_turn[@]}" "${as_root[@]}" apt-get update -q
    for package in "${missing[@]}"; do
        names+=("$(name_here "$package")")
    done
    "${in_turn[@]}" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -q -y --no-install-recommends "${names[@]}"
}

# configure FOLDER [CMAKE_ARGUMENT...]: a folder that is already set up keeps its generator and build type.
configure() {
    local folder=$1 first_time=()
    shift
    if [[ ! -f $folder/CMakeCache.txt ]]; then
        first_time=(-DCMAKE_BUILD_TYPE=Release)
        if command -v ninja >/dev/null; then first_time+=(-G Ninja); fi
        if command -v ccache >/dev/null; then first_time+=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache); fi
    fi
    cmake -S "$carom_root" -B "$folder" --log-level=WARNING "${first_time[@]}" "$@"
}

# The sanitizers of g++ 12 and clang 14 fail to start under the wider randomisation of newer kernels.
without_randomised_addresses() {
    if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}

cores() {
    getconf _NPROCESSORS_ONLN
}
