# Runs a program on a file's contents, with its memory capped: limited.sh KIBIBYTES FILE PROGRAM...
# V8's own cap leaves out array buffers. macOS has no limit on data, so there V8's cap is the only one.
ulimit -d "$1" 2>/dev/null
ulimit -c 0
input=$2
shift 2
exec "$@" <"$input"
