# Builds the libraries that roofline links, from Debian's source packages, into $work/root. Sourced, after target.sh.
# It needs no root. GLib is shared where the program is, since the modules use it too; the rest is linked in.
# shellcheck shell=bash disable=SC2154

# fetch_source PACKAGE: unpacks it as $work/sources/PACKAGE, from the mirrors that apt has.
fetch_source() {
    local apt=$work/sources/apt
    local options=(
        -qq -o Dir::Etc::SourceList="$apt/sources.list" -o Dir::Etc::SourceParts=/dev/null -o Dir::Cache="$apt"
        -o Dir::State::Lists="$apt/lists" -o Debug::NoLocking=1 -o APT::Sandbox::User="$(id -un)"
    )
    if [[ ! -e $apt/updated ]]; then
        mkdir -p "$apt/lists/partial"
        # shellcheck disable=SC2016
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Created-By: Packages' \
            'Origin: Debian' | sort -u >"$apt/sources.list"
        [[ -s $apt/sources.list ]] || fail "apt knows no Debian mirror; this needs Debian, after \`apt-get update\`"
        logged apt-get "${options[@]}" update
        touch "$apt/updated"
    fi
    rm -rf "${work:?}/sources/$1"
    (cd "$apt" && logged apt-get "${options[@]}" source --download-only "$1")
    logged dpkg-source --no-copy -x "$apt/$1"_*.dsc "$work/sources/$1"
}

# compile NAME [FLAG...] -- SOURCE...: makes libNAME.a.
compile() {
    local name=$1 own=()
    shift
    while [[ $1 != -- ]]; do own+=("$1") && shift; done
    mkdir objects
    # shellcheck disable=SC2016
    logged xargs -P "$jobs" -I{} sh -c '"$@" -c "$0" -o "objects/${0##*/}.o"' {} \
        "${ccache[@]}" "${tools}gcc" "${flags[@]}" -O"$optimization" -fPIC -w "${own[@]}" < <(printf '%s\n' "${@:2}")
    "${tools}ar" rcs "$prefix/lib/lib$name.a" objects/*.o
}

# describe PACKAGE LIBRARY [CFLAGS]: for pkg-config.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I%s %s\nLibs: -L%s -l%s\n' \
        "$1" "$1" "$release" "$prefix/include" "${3-}" "$prefix/lib" "$2" >"$prefix/lib/pkgconfig/$1.pc"
}

# Each build_PACKAGE runs in that package's source, with $prefix and $release set. The small ones are compiled directly:
# configuring them would take longer than that.

build_zlib() {
    compile z -DHAVE_UNISTD_H -- ./*.c
    cp zlib.h zconf.h "$prefix/include"
    describe zlib z
}

build_libyaml() {
    compile yaml -Iinclude -DYAML_DECLARE_STATIC -DYAML_VERSION_STRING="\"$release\"" -DYAML_VERSION_MAJOR=0 \
        -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH="${release##*.}" -- src/*.c
    cp include/yaml.h "$prefix/include"
    describe yaml-0.1 yaml -DYAML_DECLARE_STATIC
}

build_jansson() {
    sed 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' src/jansson_config.h.in >src/jansson_config.h
    printf '#define HAVE_%s 1\n' STDINT_H UNISTD_H ATOMIC_BUILTINS >src/jansson_private_config.h
    compile jansson -Isrc -DHAVE_CONFIG_H -- src/*.c
    cp src/jansson{,_config}.h "$prefix/include"
    describe jansson jansson
}

build_yajl() {
    cp -r src/api "$prefix/include/yajl"
    rm src/yajl_version.c
    compile yajl -I"$prefix/include" -- src/*.c
    describe yajl yajl
}

build_nanopb() {
    compile protobuf-nanopb -I. -- pb_common.c pb_decode.c
    cp pb*.h "$prefix/include"
}

# For GLib's regular expressions.
build_pcre2() {
    cd src || exit
    cp config.h.generic config.h && cp pcre2.h.generic pcre2.h && cp pcre2_chartables.c.dist pcre2_chartables.c
    rm pcre2_{dftables,fuzzsupport,jit_test}.c
    local sources
    mapfile -t sources < <(printf '%s\n' pcre2_*.c | grep -vE 'jit_match|jit_misc|printint|ucptables')
    compile pcre2-8 -I. -DHAVE_CONFIG_H -DHAVE_MEMMOVE -DPCRE2_CODE_UNIT_WIDTH=8 -DPCRE2_STATIC -DSUPPORT_UNICODE \
        -- "${sources[@]}"
    cp pcre2.h "$prefix/include"
    describe libpcre2-8 pcre2-8 -DPCRE2_STATIC
}

# Only GLib itself and GModule. GLib insists on gettext, which Windows lacks and roofline has no use for.
build_glib2.0() {
    sed -i -E "/^subdir\('(gobject|gthread|gio|fuzzing|tools|docs.*)'\)/d; /^libffi_dep/d" meson.build
    if [[ $os == windows ]]; then
        cp "$root/packaging/cross/libintl.h" "$prefix/include"
        sed -i "s/subproject('proxy-libintl').*/declare_dependency()/" meson.build
        # Only GIO uses the sockets' constants, and searching for them takes a third of the time.
        sed -i 's/cc.compute_int(d.0., prefix: inet_includes)/0/' meson.build
    fi
    logged meson setup out --cross-file "$work/cross.ini" --prefix "$prefix" --libdir lib -Ddebug=false \
        -Doptimization="$optimization" -Ddefault_library="$linking" -Dauto_features=disabled -Dtests=false \
        -Dxattr=false -Dglib_debug=disabled
    logged ninja -C out -j "$jobs" install
}

build_hwloc() {
    if [[ $os == windows ]]; then
        sed -i 's/<BaseTsd.h>/<basetsd.h>/' contrib/windows/hwloc_config.h
        logged cmake -S contrib/windows-cmake -B out -G Ninja -DCMAKE_SYSTEM_{NAME=Windows,PROCESSOR=AMD64} \
            -DCMAKE_C_{COMPILER="${tools}gcc",FLAGS="-O$optimization"} -DCMAKE_INSTALL_PREFIX="$prefix" \
            -DHWLOC_{ENABLE_TESTING=OFF,SKIP_LSTOPO=ON,SKIP_TOOLS=ON}
        logged ninja -C out -j "$jobs" install
        describe hwloc hwloc
        return
    fi
    logged ./configure --host "$(basename "${tools%-}")" --prefix "$prefix" --enable-static --disable-shared --with-pic \
        --disable-{io,libxml2,libudev,cairo,plugins,readme,dependency-tracking} CC="${tools}gcc ${flags[*]}" \
        CFLAGS="-O$optimization" AR="${tools}ar" RANLIB="${tools}ranlib"
    logged make -j "$jobs" -C hwloc libhwloc.la
    logged make -C include install
    cp hwloc/.libs/libhwloc.a "$prefix/lib"
    describe hwloc hwloc
}

# Only its headers are needed.
build_zycore-c() {
    cp -r include/Zycore "$prefix/include"
}

# Shared, since the counter in a profiled process finds it by name.
build_zydis() {
    cp -r include/Zydis "$prefix/include"
    compile Zydis -Isrc -I"$prefix/include" -DZydis_EXPORTS -DNDEBUG -- src/*.c
    rm "$prefix/lib/libZydis.a"
    logged "${tools}gcc" -shared -s -Wl,-soname,libZydis.so,--no-undefined objects/*.o -o "$prefix/lib/libZydis.so"
}

# Copies OpenCL's headers and VkFFT's, which are the same for every system, and prints the names of OpenCL's functions.
opencl_functions() {
    [[ -e /usr/include/CL/cl.h ]] || fail "OpenCL's headers are missing; install the package ocl-icd-opencl-dev"
    cp -rp /usr/include/CL "$work/root/include"
    if [[ -e /usr/include/vkFFT.h ]]; then
        cp -p /usr/include/vkFFT.h "$work/root/include"
        cp /usr/share/doc/libvkfft-dev/copyright "$work/root/licences/vkfft"
    fi
    grep -oP '^cl[A-Z]\w+(?=\()' /usr/include/CL/cl.h
}

# build_libraries [PACKAGE...]: those that every target needs, and these.
build_libraries() {
    local prefix=$work/root package full release
    mkdir -p "$prefix"/{include,lib/pkgconfig,licences}
    for package in zlib libyaml jansson yajl nanopb pcre2 glib2.0 hwloc "$@"; do
        [[ ! -e $prefix/licences/$package ]] || continue
        echo "Building $package" >&2
        fetch_source "$package"
        full=$(dpkg-parsechangelog -l "$work/sources/$package/debian/changelog" -S Version)
        release=$(grep -oP '^(\d+:)?\K\d+(\.\d+)*' <<<"$full")
        (
            cd "$work/sources/$package" || exit
            "build_$package"
        )
        [[ -e $prefix/licences/SOURCES ]] ||
            echo "Built from these Debian sources, which 'apt-get source' fetches:" >"$prefix/licences/SOURCES"
        echo "$package=$full" >>"$prefix/licences/SOURCES"
        cp "$work/sources/$package/debian/copyright" "$prefix/licences/$package"
    done
}
