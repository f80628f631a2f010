# Makes the README's animation from the scene in tools/film/.

# It is drawn at twice its size, to smooth its edges. The frames stay in build/film/.
make_film() {
  locked need love xvfb xauth libgl1 libgl1-mesa-dri ffmpeg
  locked build_if_stale
  export_lua_environment "$root" "$build"
  export FILM_FRAMES=$build/film
  rm -rf "$FILM_FRAMES"
  mkdir -p "$FILM_FRAMES"
  xvfb-run -a -s '-screen 0 1600x900x24' love "$root/tools/film"

  local shrink='scale=iw/2:-1:flags=area,split[frames][copy]'
  local colours='[copy]palettegen=stats_mode=full[palette]'
  local paint='[frames][palette]paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle'
  ffmpeg -loglevel error -y -framerate 30 -i "$FILM_FRAMES/%03d.png" \
    -filter_complex "$shrink;$colours;$paint" "$root/docs/spider.gif"
  say "wrote docs/spider.gif"
}
