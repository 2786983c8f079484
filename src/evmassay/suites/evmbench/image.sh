# Leaves an image's source at its base commit, with no history and no build output.
# Arguments: the commit, the folder that is built, and the names of its output.
set -e
base=$1 built=$2
shift 2
if git -c safe.directory='*' cat-file -e "$base^{commit}" 2>/dev/null; then
    git -c safe.directory='*' reset --quiet --hard "$base"
fi
find . -name .git -prune -exec rm -rf {} +
cd "$built" && rm -rf -- "$@"
