# Copies libraries into an installed tree, for the tarball and the wheel. Sourced.
# shellcheck shell=bash

# The machine's own: the C and C++ run-times, which its drivers load too, the drivers, and cuDNN, which is larger
# than all the rest.
system='ld-linux.*|lib(c|m|mvec|dl|rt|util|pthread|resolv|gcc_s|stdc\+\+|cuda|cudnn.*|nvidia-.*)\.so.*'
nvidia='lib(cu(blas|fft|sparse|dart|pti|dnn)|nv(rtc|JitLink|perf)).*'
left_out= # more of the same, for the caller to set
copied=()

# bundle FOLDER FILE...
bundle() {
    local file
    for file in "${@:2}"; do
        [[ -e $1/${file##*/} ]] && continue
        install -m 644 "$file" "$1"
        copied+=("$(readlink -f "$file")")
    done
}

# bundle_libraries FOLDER BINARY: all that the binary links.
bundle_libraries() {
    local name arrow path
    while read -r name arrow path _; do
        [[ $arrow == '=>' && ! $name =~ ^($system|$left_out)$ ]] || continue
        [[ -e $path ]] || {
            echo "${2##*/} needs $name, which cannot be found; add its folder to LD_LIBRARY_PATH" >&2
            exit 1
        }
        bundle "$1" "$path"
        # These open others by name.
        case $name in
        libnvrtc.so*) bundle "$1" "${path%/*}"/libnvrtc-builtins.so.*[0-9] ;;
        libcupti.so*) bundle "$1" "${path%/*}"/libnvperf_*.so ;;
        libcufft.so*) bundle "$1" "${path%/*}"/libnvJitLink.so.?? ;;
        esac
    done < <(ldd "$2")
}

# own_binaries TREE: the program, the library and the modules. What links Oclgrind is of use only where that is
# installed, and stays as it is.
own_binaries() {
    local file
    while IFS= read -r file; do
        readelf -d "$file" 2>/dev/null | awk '/NEEDED/ { links = 1 } /oclgrind/ { no = 1 } END { exit no || !links }' &&
            echo "$file"
    done < <(find "$1/bin" "$1/lib" "$1/lib/roofline" -maxdepth 1 -type f)
    return 0
}

# bundle_for_tree TREE: puts all that its binaries link into lib/roofline/bundled. The copies get names of their own,
# since a process holds one library of each name, and the library and the modules enter other people's processes.
bundle_for_tree() {
    local folder=$1/lib/roofline/bundled binaries renames=() file name earlier
    mkdir -p "$folder"
    mapfile -t binaries < <(own_binaries "$1")
    for file in "${binaries[@]}"; do
        bundle_libraries "$folder" "$file"
    done
    for file in "$folder"/*; do
        name=${file##*/}
        [[ $name =~ ^($nvidia)$ ]] && continue
        renames+=(--replace-needed "$name" "libroofline-${name#lib}")
        patchelf --set-soname "libroofline-${name#lib}" "$file"
        mv "$file" "$folder/libroofline-${name#lib}"
    done
    for file in "$folder"/*; do
        patchelf "${renames[@]}" "$file"
        patchelf --set-rpath "\$ORIGIN" "$file"
    done
    # A module keeps the toolkit's folder as its second choice, for what is left out.
    for file in "${binaries[@]}"; do
        earlier=$(patchelf --print-rpath "$file")
        patchelf "${renames[@]}" "$file"
        patchelf --set-rpath "\$ORIGIN/$(realpath --relative-to "${file%/*}" "$folder")${earlier:+:$earlier}" "$file"
    done
}

# copy_licences TREE: the licence of each package that a file came from, and the version of its source.
copy_licences() {
    local licences=$1/share/doc/roofline/licences packages package
    mkdir -p "$licences"
    # With a merged /usr, dpkg may know a file by either path.
    mapfile -t packages < <(dpkg-query -S "${copied[@]}" "${copied[@]#/usr}" 2>/dev/null | cut -d: -f1 | sort -u)
    if ((${#packages[@]} == 0)); then
        echo "Found no licences for the bundled libraries; add them to $licences before you pass this build on." >&2
        return
    fi
    for package in "${packages[@]}"; do
        [[ ! -e /usr/share/doc/$package/copyright ]] || cp -L "/usr/share/doc/$package/copyright" "$licences/$package"
    done
    [[ ! -d /usr/share/common-licenses ]] || cp -rL /usr/share/common-licenses "$licences"
    {
        echo "The bundled files are these packages', changed only in their names and search paths. You may replace them."
        echo "On $(sed -n 's/^PRETTY_NAME=//p' /etc/os-release), 'apt-get source SOURCE=VERSION' fetches their code."
        dpkg-query -W -f '${Package}: ${source:Package}=${source:Version}\n' "${packages[@]}" | sort -u
    } >"$licences/SOURCES"
}
