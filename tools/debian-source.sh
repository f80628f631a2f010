#!/usr/bin/env bash
# Downloads a Debian package from the mirror that this machine's apt uses. apt is given a list
# of its own, so this needs no root and changes nothing in the system.
# Usage: debian-source.sh FOLDER source|binary PACKAGE/SUITE
set -euo pipefail

folder=$1 kind=$2 package=${3%/*} suite=${3#*/}
state=$folder/apt-$suite
apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=/dev/null
  -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o Dir::State::status=/dev/null
  -o APT::Sandbox::User="$(id -un)")

list_mirror() {
  local mirror key=/usr/share/keyrings/debian-archive-keyring.gpg
  # shellcheck disable=SC2016 # apt expands it
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$')
  echo "deb [signed-by=$key] $mirror $suite main"
  echo "deb-src [signed-by=$key] $mirror $suite main"
}

mkdir -p "$state/lists/partial"
list_mirror >"$state/sources.list"
"${apt[@]}" update
cd "$folder"
case $kind in
  source) "${apt[@]}" source --only-source --download-only --tar-only "$package" ;;
  binary) "${apt[@]}" download "$package" ;;
esac
