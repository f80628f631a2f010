# ./dev release: the zip that designers download, in build/release/.

release_folder=$build/release
version=$(sed -n 's/^#define SKT_VERSION "\(.*\)"$/\1/p' "$root/runtime/include/skitter/base.h")
release_zip=$release_folder/skitter-$version.zip

add_released_module() {
  choose_platform "$1"
  locked build_released_module
  mkdir -p "$released_modules/$1"
  cp "$build"/luajit/skitter/native.* "$released_modules/$1"
}

# Takes a zip to write and a folder. The same files always give the same bytes.
zip_folder() {
  find "$2" -exec touch --date="@$(git -C "$root" log -1 --format=%ct)" {} +
  (cd "$2" && find . -type f | LC_ALL=C sort | TZ=UTC zip -q -9 -X -@ "$1")
}

release() {
  local name work=$release_folder/work
  (($# == 0)) || die "release takes no arguments"
  locked need git zip luajit
  locked build_if_stale
  for name in "${platforms[@]}"; do
    (add_released_module "$name")
  done

  locked need_sources argparse
  rm -rf "$release_folder"
  mkdir -p "$work"
  (run_lua luajit "$root/tools/pack-release.lua" "$work" "$sources/argparse/src/argparse.lua")
  zip_folder "$work/skitter.love" "$work/love"
  rm -rf "$work/love"
  zip_folder "$release_zip" "$work"
  rm -rf "$work"
  say "wrote $release_zip"
}
