# What the builds for other systems share. Sourced, after stage.sh. The caller sets:
#   work          the folder for all that is fetched and built
#   tools         the prefix of the toolchain's programs, such as x86_64-w64-mingw32-
#   os, cpu       as Meson names the system and the family of processors
#   linking       shared or static
#   flags         an array, for every compile and link
# shellcheck shell=bash disable=SC2154

optimization=2 warnings_fail=false
jobs=${JOBS:-$(nproc)}
ccache=()
! command -v ccache >/dev/null || ccache=(ccache)
export CCACHE_DEPEND=1 # or a miss would preprocess twice

# read_options ARGUMENT...: sets $work, $optimization and $output. A folder keeps the optimisation that it began with.
read_options() {
    local usage="usage: ${0##*/} ${own_arguments:-}[--unoptimised] [--build FOLDER] [OUTPUT-FOLDER]" chosen=
    while [[ ${1-} == -* ]]; do
        case $1 in
        --build) chosen=$(realpath -m "${2:?$usage}") && shift ;;
        --unoptimised) optimization=0 warnings_fail=true work+=-unoptimised ;;
        *) fail "$usage" ;;
        esac
        shift
    done
    (($# <= 1)) || fail "$usage"
    work=${chosen:-$work}
    output=${1:-$work}
}

# logged COMMAND...: shows its output only if it fails.
logged() {
    local log
    log=$("$@" 2>&1) || { tail -n 60 <<<"$log" >&2 && exit 1; }
}

# The arguments as a list of Meson's.
meson_list() {
    local list=
    (($# == 0)) || printf -v list "'%s', " "$@"
    echo "[${list%, }]"
}

# write_cross_file [FLAG...]: with these for roofline's own sources, which get program.ini as well.
write_cross_file() {
    mkdir -p "$work"
    cat >"$work/cross.ini" <<END
[binaries]
c = $(meson_list "${ccache[@]}" "${tools}gcc" "${flags[@]}")
cpp = $(meson_list "${ccache[@]}" "${tools}g++" "${flags[@]}")
ar = '${tools}ar'
strip = '${tools}strip'
windres = '${tools}windres'
pkgconfig = 'pkg-config'

[built-in options]
c_args = ['-isystem', '$work/root/include']
c_link_args = ['-L$work/root/lib']

[properties]
pkg_config_libdir = ['$work/root/lib/pkgconfig']

[host_machine]
system = '$os'
cpu_family = '$cpu'
cpu = '$cpu'
endian = 'little'
END
    printf '[built-in options]\nc_args = %s\n' "$(meson_list "$@" -isystem "$work/root/include")" >"$work/program.ini"
}

# build_program [MESON-OPTION...]: builds what is installed, in $build, and sets $version.
build_program() {
    build=$work/build
    [[ -f $build/build.ninja ]] || logged meson setup "$build" "$root" --cross-file "$work/cross.ini" \
        --cross-file "$work/program.ini" --prefix / -Doptimization="$optimization" -Ddebug=false -Dstrip=true \
        -Dwerror="$warnings_fail" "$@"
    logged ninja -C "$build" build.ninja
    local targets
    mapfile -t targets < <(meson introspect "$build" --targets | python3 -c '
import json, os, sys
for target in json.load(sys.stdin):
    if target["installed"]:
        print(os.path.relpath(target["filename"][0], sys.argv[1]))' "$build")
    logged ninja -C "$build" -j "$jobs" "${targets[@]}"
    # shellcheck disable=SC2034
    version=$(sed -n "s/^ *version: '\(.*\)',/\1/p" "$root/meson.build")
}

# install_program TREE: with the licences of the libraries that were built for it.
install_program() {
    logged meson install -C "$build" --no-rebuild --destdir "$1"
    mkdir -p "$1/share/doc/roofline"
    cp -rL "$work/root/licences" "$1/share/doc/roofline"
    cp -rL /usr/share/common-licenses "$1/share/doc/roofline/licences"
}

# pack_tarball NAME: packs that folder of $stage, and prints the tarball's path.
pack_tarball() {
    mkdir -p "$output"
    tar -C "$stage" --sort=name --owner=0 --group=0 --numeric-owner -czf "$output/$1.tar.gz" "$1"
    echo "$output/$1.tar.gz"
}
