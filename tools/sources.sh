# Other people's sources that the ports are built from, pinned by version and checksum. Those that
# every build compiles in are pinned in cmake/.

# Each is Debian's package, the file that it gives, and that file's SHA-256.
declare -A pinned_sources=(
  [argparse]="lua-argparse/bookworm lua-argparse_0.7.1.orig.tar.gz
    d344e49404c3e7b3e7fa4fe6741c106f25909d9b24923cb08dcceda1f9754809"
  [cglm]="libcglm-dev:amd64/bookworm libcglm-dev_0.8.8-1_amd64.deb
    2222d752679a757bb461cf353115be83c5b19c7ed2894aa7df919ca4d5b80b0a"
  [cmocka]="cmocka/bookworm cmocka_1.1.5.orig.tar.xz
    f0ccd8242d55e2fd74b16ba518359151f6f8383ff8aef4976e48393f77bba8b6"
  [expat]="expat/bookworm expat_2.5.0.orig.tar.gz
    ab00ee05c7067fd10a35c5d2a4922ebba746ddd50ff83b79c828da17bbdf1757"
  [json]="nlohmann-json3/bookworm nlohmann-json3_3.11.2.orig.tar.gz
    d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273"
  [lfs]="lua-filesystem/bookworm lua-filesystem_1.8.0.orig.tar.gz
    a1b7cf748ef2cdb6d75ebaa82a9c91b383fabc541b96febb1f9de98f06b8c188"
  [lua]="lua5.4/bookworm lua5.4_5.4.4.orig.tar.gz
    164c7849653b80ae67bec4b7473b884bf5cc8d2dca05653475ec2ed27b9ebf61"
  # Debian 12's can corrupt its stack when memory runs out, and under Wine the specs show that.
  [luajit]="luajit/trixie luajit_2.1.0+openresty20250117.orig.tar.xz
    99ad5fdfa85e08a291454f797f625fbb53f4d2129cac063922255a1fe34ccf1c"
  [tinygltf]="tinygltf/bookworm tinygltf_2.7.0+dfsg.orig.tar.xz
    d55bdecdc258be72041da3d7f5c8fd9faa0a93ad6cb42ff6893c82be713626d2"
  [zlib]="zlib/bookworm zlib_1.2.13.dfsg.orig.tar.bz2
    71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1"
  [zstd]="libzstd/bookworm libzstd_1.5.4+dfsg2.orig.tar.xz
    8cf4bbb65e77ec348d052c8d6230eba66d435bddf64c8b5be2fcb16880c19953"
)

sources=$root/.tools/sources

# Takes a package, its file and the checksum.
download_pinned() {
  local kind=source
  [[ $2 != *.deb ]] || kind=binary
  if [[ ! -e $downloads/$2 ]]; then
    say "downloading $2"
    quietly "$root/tools/debian-source.sh" "$downloads" "$kind" "$1" ||
      die "could not download $2; save it in $downloads/ and try again"
  fi
  sha256sum --check --status <<<"$3  $downloads/$2" ||
    die "$downloads/$2 does not have the SHA-256 $3; remove it and try again"
}

# Takes an archive and an empty folder.
unpack() {
  case $1 in
    *.deb) dpkg-deb --extract "$1" "$2" ;;
    *) tar --extract --file "$1" --directory "$2" --strip-components=1 ;;
  esac
}

# Puts each of those named in $sources/NAME.
need_sources() {
  local name package file sha256
  for name in "$@"; do
    read -r package file sha256 <<<"${pinned_sources[$name]//$'\n'/}"
    if [[ ! -e $sources/$name/$sha256 ]]; then
      download_pinned "$package" "$file" "$sha256"
      rm -rf "${sources:?}/$name"
      mkdir -p "$sources/$name"
      unpack "$downloads/$file" "$sources/$name"
      touch "$sources/$name/$sha256"
    fi
  done
}
