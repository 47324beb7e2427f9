#!/bin/bash
# Tries the generated man page and completions in a tree laid out as an installed one. Usage: MAN BASH ZSH
set -euo pipefail
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
mkdir "$tree/bin" "$tree/share"
install -m 755 /dev/null "$tree/bin/roofline"
ln -s "$G_TEST_SRCDIR/../models" "$tree/share/roofline"
export PATH=$tree/bin:$PATH XDG_DATA_HOME=$tree/none

# offers WORD TYPED...: completing the last of the typed words offers WORD.
offers() {
    COMP_WORDS=(roofline "${@:2}")
    COMP_CWORD=$(($# - 1))
    _roofline
    [[ " ${COMPREPLY[*]} " == *" $1 "* ]] || { echo "after '${*:2}', no $1 among: ${COMPREPLY[*]}" && exit 1; }
}

# shellcheck disable=SC1090
. "$2"
offers compare comp
offers --format devices --f
offers markdown devices --format m
offers json devices --format = j
offers gtx-680 compare fft -d gtx-6
offers pixel-add analyze pix
offers tegra-k1 devices teg

grep -q '^\.SS roofline compare' "$1"
grep -q -F '\-\-vary' "$1"
if command -v groff >/dev/null; then
    [[ -z $(groff -man -ww -z -Tutf8 "$1" 2>&1 | tee /dev/stderr) ]]
fi
if command -v zsh >/dev/null; then
    zsh -n "$3"
fi
