# shellcheck shell=bash
# Sourced by the scripts: what each needs from the system, how to get it, and how to build.
# BUILD_DIR (default: build) is where they build.
# shellcheck disable=SC2034 # the scripts use these variables

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${BUILD_DIR:-$root/build}
[[ $build == /* ]] || build=$PWD/$build
glyphfit=$build/glyphfit

build_packages=(
    gcc libc6-dev meson ninja-build pkg-config
    libcairo2-dev libcsv-dev libexif-dev libjansson-dev libjpeg-dev liblapacke-dev libopenblas-dev
    libpng-dev libpopt-dev librandom123-dev libsleef-dev libzip-dev zlib1g-dev fonts-dejavu-core
)
test_packages=(libcriterion-dev)

# Criterion runs each test in a process of its own, and sees only those that die.
export ASAN_OPTIONS=abort_on_error=1
export UBSAN_OPTIONS=halt_on_error=1:abort_on_error=1:print_stacktrace=1

say() {
    printf '\n== %s\n' "$*" >&2
}

die() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Prints a command, then runs it.
show() {
    echo "\$ ${*/#"$glyphfit"/glyphfit}" >&2
    "$@"
}

# install_packages PACKAGE...: installs those that are missing. Without apt it only names them.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
        as_root=(sudo)
    fi
    say "Installing ${missing[*]}"
    # One broken source among many is no reason to stop: the install says if it matters.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 \
        install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# compile [MESON_OPTION...]: builds in $build, and shows meson's output only if it fails.
compile() {
    local again=() log
    say "Building in $build"
    [[ ! -f $build/build.ninja ]] || again=(--reconfigure)
    log=$(meson setup "${again[@]}" -Dcli=enabled "$@" "$build" "$root" 2>&1 &&
        ninja -C "$build" 2>&1) || die "the build failed:"$'\n'"$log"
}

# sample_labels train|test: one line for each cell of data/samples/digits.png, which has 100 cells
# a row and 500 a digit. The left half trains and the right half tests; the other half's lines are
# empty, which leaves its cells without labels.
sample_labels() {
    local cell half
    for ((cell = 0; cell < 5000; cell++)); do
        if ((cell % 100 < 50)); then half=train; else half='test'; fi
        if [[ $half == "$1" ]]; then echo $((cell / 500)); else echo; fi
    done
}
