# shellcheck shell=sh
# Sourced by the scripts named `run`, which set $root to the top of the checkout.

# `require NEED...` installs those that are missing, with the system's package manager. Where it cannot, it names the
# packages and exits.
require() {
    find_missing "$@"
    [ -n "$missing" ] || return 0

    manager=$(package_manager)
    packages=
    for need in $missing; do packages="$packages $(package_of "$need")"; done
    [ -n "$manager" ] || give_up "No supported package manager was found."

    as_root=
    if [ "$manager" != brew ] && [ "$(id -u)" != 0 ]; then
        has_program sudo || give_up "Installing needs root, and there is no sudo."
        as_root=sudo
    fi

    echo "Installing with $manager:$packages" >&2
    # shellcheck disable=SC2086 # each package is a word
    install_packages $packages >&2 || give_up "$manager failed."
    find_missing "$@"
    [ -z "$missing" ] || give_up "Still missing:$missing."
}

# Puts the .NET 8 SDK on the PATH, if it is there already or `require_dotnet` has installed it.
find_dotnet() {
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
    export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true
    dotnet --list-sdks 2>/dev/null | grep -q '^8[.]' && return
    is_from_conda_forge dotnet-sdk || return
    export DOTNET_ROOT="$prefix/lib/dotnet" PATH="$prefix/lib/dotnet:$PATH"
}

require_dotnet() {
    find_dotnet && return
    install_from_conda_forge dotnet-sdk 8
    find_dotnet
}

# The same for zig. Its targets and options change between versions, so no other version will do.
find_zig() {
    case $(zig version 2>/dev/null) in 0.15.*) return 0 ;; esac
    is_from_conda_forge zig || return
    export PATH="$prefix/bin:$PATH"
}

require_zig() {
    find_zig && return
    install_from_conda_forge zig 0.15
    find_zig
}

# Whether `install_from_conda_forge` has finished with this package. Sets $prefix to its folder.
is_from_conda_forge() {
    prefix=${root:?}/build-tools/$1
    [ -f "$prefix/installed" ]
}

# `install_from_conda_forge PACKAGE VERSION`, for tools that system package managers lack. Sets $prefix to its folder.
install_from_conda_forge() {
    prefix=${root:?}/build-tools/$1
    packages=" $1 $2"
    has_program micromamba || give_up "There is no micromamba to install from conda-forge with."
    echo "Installing with micromamba, in $prefix:$packages" >&2
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$1=$2" >&2 ||
        give_up "micromamba failed."
    touch "$prefix/installed"
}

# `configure_tenet FOLDER CMAKE_OPTION...`
configure_tenet() {
    folder=$1
    shift
    # Ninja keeps every core busy, where Make waits at the end of each target.
    if [ ! -f "$folder/CMakeCache.txt" ] && has_program ninja; then set -- -G Ninja "$@"; fi
    cmake -S "${root:?}" -B "$folder" --no-warn-unused-cli -DCMAKE_TARGET_MESSAGES=OFF "$@" >/dev/null
}

# The same, and then builds all of it.
build_tenet() {
    configure_tenet "$@"
    cmake --build "$1" --parallel "$(core_count)"
}

# Copies the VS Code extension and its tests' scripts to build-vscode/, and installs its npm packages there.
stage_extension() (
    mkdir -p "${root:?}/build-vscode/tests" && cd "$root/build-vscode" || exit
    cp -R "$root/grammar/vscode/." . && cp "$root"/tests/editors/*.js tests || exit
    [ -d node_modules ] && cmp -s package-lock.json installed.lock && exit
    rm -f installed.lock
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2 && cp package-lock.json installed.lock
)

core_count() { getconf _NPROCESSORS_ONLN; }

give_up() {
    echo "$1 Install these packages, and run this again:$packages" >&2
    exit 1
}

find_missing() {
    missing=
    for need in "$@"; do is_present "$need" || missing="$missing $need"; done
}

has_program() { command -v "$1" >/dev/null 2>&1; }

# `can_link HEADER FLAG...`
can_link() (
    header=$1
    shift
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    # cmocka's header needs setjmp.h, which WebAssembly lacks.
    if [ "$header" = cmocka.h ]; then echo '#include <setjmp.h>' >"$scratch/probe.c"; fi
    printf '#include <%s>\n' stdarg.h stddef.h stdint.h "$header" >>"$scratch/probe.c"
    echo 'int main(void) { return 0; }' >>"$scratch/probe.c"
    if has_program brew; then set -- "-I$(brew --prefix)/include" "-L$(brew --prefix)/lib" "$@"; fi
    ${CC:-cc} "$scratch/probe.c" "$@" -o "$scratch/probe" >/dev/null 2>&1
)

is_present() {
    case $1 in
    cc) can_link stdio.h ;;
    sanitizers) can_link stdio.h -fsanitize=address,undefined ;;
    libfuzzer) (CC=clang && can_link stdio.h -fsanitize=fuzzer-no-link,address,undefined) ;;
    jansson | cmocka) can_link "$1.h" "-l$1" ;;
    libcsv) can_link csv.h -lcsv ;;
    icu) pkg-config --exists icu-i18n 2>/dev/null ;;
    mono) has_program mono && [ -f "$(dirname "$(command -v mono)")/../lib/mono/4.5/Facades/netstandard.dll" ] ;;
    sdl2) has_program sdl2-config ;;
    lld) has_program wasm-ld || has_program ld.lld ;;
    wasi) (CC="clang --target=wasm32-wasi" && can_link stdio.h) ;;
    *) has_program "$1" ;;
    esac
}

package_manager() {
    for candidate in apt-get dnf pacman apk zypper brew; do
        if has_program "$candidate"; then
            echo "$candidate"
            return
        fi
    done
}

# With no package manager, the names are Debian's.
package_of() {
    case ${manager:-apt-get}:$1 in
    apt-get:cc) echo gcc libc6-dev ;;
    apk:cc) echo gcc musl-dev ;;
    dnf:sanitizers) echo libasan libubsan ;;
    *:cc | *:sanitizers) echo gcc ;;
    apt-get:jansson | apt-get:cmocka) echo "lib$1-dev" ;;
    zypper:jansson | zypper:cmocka | dnf:cmocka) echo "lib$1-devel" ;;
    dnf:jansson) echo jansson-devel ;;
    apk:jansson | apk:cmocka) echo "$1-dev" ;;
    apt-get:libcsv | apk:libcsv) echo libcsv-dev ;;
    dnf:libcsv | zypper:libcsv) echo libcsv-devel ;;
    pacman:python3 | brew:python3) echo python ;;
    dnf:clang-format | dnf:clang-tidy) echo clang-tools-extra ;;
    apk:clang-format | apk:clang-tidy) echo clang-extra-tools ;;
    zypper:clang-format | zypper:clang-tidy) echo clang-tools ;;
    pacman:clang-format | pacman:clang-tidy) echo clang ;;
    brew:clang | brew:clang-tidy) echo llvm ;;
    dnf:shellcheck | zypper:shellcheck) echo ShellCheck ;;
    dnf:flake8 | zypper:flake8) echo python3-flake8 ;;
    pacman:flake8) echo python-flake8 ;;
    apk:flake8) echo py3-flake8 ;;
    dnf:mypy | zypper:mypy) echo python3-mypy ;;
    apk:mypy) echo py3-mypy ;;
    apt-get:?++ | apk:?++) echo g++ ;;
    dnf:?++ | zypper:?++) echo gcc-c++ ;;
    *:?++) echo gcc ;;
    apt-get:ninja | dnf:ninja) echo ninja-build ;;
    apk:ninja) echo samurai ;;
    dnf:lua5.4 | pacman:lua5.4 | brew:lua5.4) echo lua ;;
    zypper:lua5.4) echo lua54 ;;
    *:pkg-config) echo pkgconf ;;
    apt-get:groff) echo groff-base ;;
    *:msgmerge) echo gettext ;;
    *:genhtml) echo lcov ;;
    apt-get:mono | dnf:mono | zypper:mono) echo mono-devel ;;
    *:nvim) echo neovim ;;
    apt-get:luacheck) echo lua-check ;;
    apt-get:icu) echo libicu-dev ;;
    dnf:icu | zypper:icu) echo libicu-devel ;;
    apk:icu) echo icu-dev icu-data-full ;;
    brew:icu) echo icu4c ;;
    apt-get:sdl2) echo libsdl2-dev ;;
    dnf:sdl2 | zypper:sdl2) echo SDL2-devel ;;
    apk:sdl2) echo sdl2-dev ;;
    brew:node | brew:npm) echo node ;;
    *:node) echo nodejs ;;
    apt-get:wasi) echo wasi-libc libclang-rt-dev-wasm32 ;;
    pacman:wasi) echo wasi-libc wasi-compiler-rt ;;
    *:wasi) echo wasi-libc ;;
    apt-get:libfuzzer) echo libclang-rt-dev ;;
    brew:libfuzzer) echo llvm ;;
    zypper:libfuzzer) echo clang ;;
    *:libfuzzer) echo compiler-rt ;;
    *) echo "$1" ;;
    esac
}

install_packages() {
    case $manager in
    apt-get)
        # One unreachable source fails the update, though the others may be enough.
        $as_root apt-get update -qq || true
        $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"
        ;;
    dnf) $as_root dnf install -y "$@" ;;
    pacman) $as_root pacman -S --needed --noconfirm "$@" ;;
    apk) $as_root apk add "$@" ;;
    zypper) $as_root zypper --non-interactive install "$@" ;;
    brew) brew install "$@" ;;
    esac
}
