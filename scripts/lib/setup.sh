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
    libcsv-dev libexif-dev libjansson-dev libjpeg-dev liblapacke-dev libopenblas-dev libpng-dev
    librandom123-dev libutf8proc-dev libzip-dev zlib1g-dev
    libgif-dev libheif-dev libmagic-dev libqpdf-dev libtiff-dev libwebp-dev poppler-utils
    libcairo2-dev fonts-dejavu-core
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

# Runs a command, and shows the end of its output only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1) || die "$* failed:"$'\n'"$(tail -n 60 <<<"$log")"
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

# compile [MESON_OPTION...]: builds in $build, with progress only on a terminal.
compile() {
    local again=()
    say "Building in $build"
    [[ ! -f $build/build.ninja ]] || again=(--reconfigure)
    quietly meson setup "${again[@]}" -Dcli=enabled "$@" "$build" "$root"
    if [[ -t 2 ]]; then ninja -C "$build" >&2; else quietly ninja -C "$build"; fi
}

# Puts the sample digits in the current folder, with two lists of labels for their cells, which run
# 100 to a row and 500 to a digit: train.txt for the left half and test.txt for the right. An empty
# line leaves its cell out.
split_samples() {
    cp "$root/data/samples/digits.png" .
    seq 0 4999 | awk '{ print ($1 % 100 < 50 ? int($1 / 500) : "") }' >train.txt
    seq 0 4999 | awk '{ print ($1 % 100 < 50 ? "" : int($1 / 500)) }' >test.txt
}
