# What the checks of the builds for other systems share. Sourced; $build is the Meson tree.
# shellcheck shell=bash disable=SC2154

root=$(dirname "$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")")
jobs=${JOBS:-$(nproc)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# stand_in COMMAND...: makes $ROOFLINE, a program of this machine that runs the command.
stand_in() {
    mkdir -p "$scratch/bin"
    export ROOFLINE=$scratch/bin/roofline
    printf '#!/bin/bash\nexec %s "$@"\n' "${*@Q}" >"$ROOFLINE"
    chmod +x "$ROOFLINE"
}

check_transcripts() {
    "$root/scripts/transcripts" --check "$root/README.md" "$root"/docs/{threads,commands,llm}.md
    echo "ok: it prints what the manual shows"
}

# shellcheck disable=SC2034
tests_without_shell=(
    formula yaml symbol device-files workload-files kinds catalogue engine-{data,matmul,rows}
    import-numbers network-shapes cpu-kernels
)

# run_tests RUNNER SUFFIX NAME...: builds those of the test programs, and runs each as RUNNER test-NAME[SUFFIX].
run_tests() {
    local name programs=()
    for name in "${@:3}"; do
        programs+=("$(grep -oP -m1 "^build \Ktests/(\w+/)?test-$name$2(?=:)" "$build/build.ninja")")
    done
    ninja -C "$build" -j "$jobs" "${programs[@]}" >"$scratch/log" || { cat "$scratch/log" && exit 1; }
    # shellcheck disable=SC2016
    printf '%s\0' "${programs[@]}" | G_TEST_SRCDIR=$root/tests G_TEST_BUILDDIR=$build/tests xargs -0 -n 1 -P "$jobs" \
        bash -c 'if log=$($0 "$1/$2" 2>&1); then echo "ok ${2##*/}: $(grep -c ^ok <<<"$log") tests in $SECONDS s"
                 else tail -n 20 <<<"$log" && echo "FAILED ${2##*/}" && exit 1; fi' "$1" "$build"
}
