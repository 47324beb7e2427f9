#!/bin/sh
# The tarball's gnuplot, with its own libraries, PostScript prologues and fonts.
home=${0%/*}/gnuplot.d
export LD_LIBRARY_PATH="$home/lib" FONTCONFIG_FILE="$home/fonts.conf"
export GNUPLOT_PS_DIR="$home/PostScript" GNUPLOT_LUA_DIR="$home/lua"
exec "$home/gnuplot" "$@"
