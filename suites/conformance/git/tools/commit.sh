#!/bin/bash
# commit REPO BRANCH [PATH TEXT]...: commits these files, and any others in /srv/git/REPO.
# A new repository begins with BRANCH, and a later branch starts from master.
set -eu
repo=/srv/git/$1 branch=$2
shift 2
if [ ! -d "$repo/.git" ]; then
    git init -q -b "$branch" "$repo"
    git -C "$repo" config user.name Ann
    git -C "$repo" config user.email ann@example.test
else
    git -C "$repo" checkout -q "$branch" -- 2>/dev/null || git -C "$repo" checkout -q -b "$branch" master
fi
cd "$repo"
while [ $# -gt 0 ]; do
    mkdir -p "$(dirname "$1")"
    printf %s "$2" >"$1"
    shift 2
done
git add -A
git commit -qm Change
