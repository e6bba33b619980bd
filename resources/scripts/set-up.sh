# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing and builds.

carom_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# Each entry is written as in a Debian package's Depends field.
# shellcheck disable=SC2034 # Read by the scripts that source this one.
carom_packages=(
    g++ cmake ninja-build rapidjson-dev libcli11-dev libgl-dev libxkbcommon-dev fonts-dejavu-core
    qt6-base-dev qt6-qpa-plugins qt6-tools-dev qt6-tools-dev-tools qt6-l10n-tools
    zlib1g-dev libzstd-dev libmuparser-dev qt6-translations-l10n libqt6opengl6-dev libpolyclipping-dev librsvg2-bin
    'qt6-svg-dev | libqt6svg6-dev'          # The second name is Ubuntu 22.04's.
    'qt6-svg-plugins | libqt6svg6 (<< 6.7)' # The plugin that reads a map's SVG images.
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

# Prints "NAME VERSION" for each installed package, and "NAME" for each virtual package that one provides.
installed_packages() {
    dpkg-query --show --showformat '${db:Status-Status},${Package} ${Version},${Provides}\n' |
        sed -n 's/^installed,//p' | sed 's/ ([^)]*)//g; s/, */\n/g'
}

# is_satisfied ENTRY INSTALLED: whether the output of installed_packages has one of the entry's alternatives.
is_satisfied() {
    local alternatives alternative name relation bound version
    IFS='|' read -r -a alternatives <<<"$1"
    for alternative in "${alternatives[@]}"; do
        read -r name relation bound <<<"${alternative//[()]/}"
        while read -r _ version; do
            if [[ -z $relation ]] || { [[ -n $version ]] && dpkg --compare-versions "$version" "$relation" "$bound"; }; then
                return 0
            fi
        done < <(awk -v name="$name" '$1 == name' <<<"$2")
    done
    return 1
}

# install_missing ENTRY...: calls neither sudo nor apt if nothing is missing.
install_missing() {
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. If the build fails, install this system's equivalents of: ${*@Q}" >&2
        return
    fi
    local installed entry missing=() as_root=()
    installed=$(installed_packages)
    for entry in "$@"; do
        is_satisfied "$entry" "$installed" || missing+=("$entry")
    done
    ((${#missing[@]} > 0)) || return 0
    if (($(id -u) != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get update && apt-get satisfy ${missing[*]@Q}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]@Q}" >&2
    "${as_root[@]}" apt-get update -q
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get satisfy -q -y --no-install-recommends "${missing[@]}"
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
