#!/usr/bin/env bash
# Has Tiled export and draw the maps. The files here came from Tiled 1.8.2.
set -euo pipefail
cd "$(dirname "$0")"
export QT_QPA_PLATFORM=offscreen

tiled --export-map lua yard.tmx yard.lua.txt
tiled --export-map json --minimize yard.tmx yard.json
for map in yard isometric staggered hexagonal-x hexagonal-y; do
  tmxrasterizer --no-smoothing $map.tmx $map.pbm
done
tiled --export-map lua --minimize isometric.tmx isometric.lua.txt

# A map keeps the format of its last tile layer, so an empty one sets it.
export_as() {
  local format=$1 infinite=$2 data=$3 name=$4
  local layer="<layer name=\"Empty\" width=\"0\" height=\"0\"><data $data/></layer>"
  sed -e "s/infinite=\"0\"/infinite=\"$infinite\"/" -e "s|</map>|$layer&|" yard.tmx >draft.tmx
  tiled --export-map "$format" --minimize draft.tmx "$name"
  rm draft.tmx
}
export_as json 0 'encoding="base64"' base64.json
export_as lua 0 'encoding="base64" compression="zlib"' zlib.lua.txt
export_as json 1 'encoding="base64" compression="gzip"' infinite-gzip.json
export_as tmx 1 'encoding="base64" compression="zstd"' infinite-zstd.tmx
