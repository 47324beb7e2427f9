# What the package scripts share. Sourced.
# shellcheck shell=bash

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
chmod 755 "$stage"
umask 022

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# need PROGRAM PACKAGE
need() {
    command -v "$1" >/dev/null || fail "$1 is missing; install the package $2"
}

# Builds $build, by default build/, and installs it with $1 as its prefix. Sets $version.
install_into() {
    build=${build:-$root/build}
    need meson meson
    [[ -e $build/build.ninja ]] || meson setup "$build" "$root" >&2
    meson install -C "$build" --quiet --destdir "$stage/installed" >&2
    local program
    program=$(find "$stage/installed" -path '*/bin/roofline')
    mkdir -p "$(dirname "$1")"
    mv "${program%/bin/roofline}" "$1"
    rm -rf "$stage/installed"
    strip --strip-unneeded "$1/bin/roofline"
    find "$1" -type f '(' -name '*.so' -o -name '*.so.*' ')' -exec strip --strip-unneeded {} +
    version=$("$1/bin/roofline" --version)
    version=${version##* }
}
