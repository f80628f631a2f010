# What ./dev needs from the system, by Debian's names, and how it gets it.

build_packages=(
  cmake make gcc g++ pkg-config libcglm-dev liblua5.4-dev libluajit-5.1-dev
  libtinygltf-dev nlohmann-json3-dev zlib1g-dev libexpat1-dev libzstd-dev
)
test_libraries=(libcmocka-dev libembree-dev)
test_packages=(
  "${build_packages[@]}" "${test_libraries[@]}"
  lua5.4 luajit lua-argparse lua-dkjson lua-busted love xvfb xauth libgl1 libgl1-mesa-dri
  ccache git luarocks liblua5.1-0-dev unzip zip
)
wine_packages=(wine wine64 lua-busted lua-argparse lua-dkjson)
arm_libraries=(libc6 libgcc-s1 libreadline8 libtinfo6 luajit libluajit-5.1-2 lua5.4)
fuzz_packages=(clang libclang-rt-dev llvm lua5.4)

# The program that a package provides, which may as well come from somewhere else.
program_of() {
  case $1 in
    lib* | *-dev | lua-argparse | lua-dkjson | llvm | wine64) ;;
    lua-busted) echo busted ;;
    lua-check) echo luacheck ;;
    qemu-user) echo qemu-aarch64 ;;
    xz-utils) echo xz ;;
    xvfb) echo xvfb-run ;;
    *) echo "$1" ;;
  esac
}

has_apt() {
  have apt-get && have dpkg-query
}

# Without apt there is no telling whether a library is there; CMake finds that out.
is_installed() {
  local program
  program=$(program_of "$1")
  if [[ -n $program ]]; then
    have "$program"
  elif has_apt; then
    [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$1" 2>/dev/null) == installed* ]]
  fi
}

list_for_other_systems() {
  say "install your system's equivalents of these Debian packages, then try again:"
  printf '  %s\n' "$@" >&2
}

install_packages() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  if ((EUID == 0)); then
    say "installing $*"
  elif have sudo; then
    say "installing through sudo, which may ask for your password: $*"
    apt=(sudo "${apt[@]}")
  else
    die "there is no sudo here; as root, run: apt-get install $*"
  fi
  "${apt[@]}" update >&2 || say "could not update the package lists; trying those at hand"
  # LÖVE's package fails to install without its manual page, which slim images leave out.
  "${apt[@]}" -o 'DPkg::Options::=--path-include=/usr/share/man/man6/*' \
    install --yes --no-install-recommends "$@" >&2 || die "could not install: $*"
}

need() {
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  if ((${#missing[@]} == 0)); then
    return
  fi
  if ! has_apt; then
    say "missing: ${missing[*]}"
    list_for_other_systems "$@"
    exit 1
  fi
  install_packages "${missing[@]}"
}

# Takes a folder and packages, and unpacks their arm64 builds there. apt keeps its lists in the
# working directory, so the system does not gain an architecture.
unpack_for_arm() {
  local folder=$1 archive
  shift
  local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o Dir::State::status=/dev/null)
  mkdir -p lists/partial
  "${apt[@]}" update || say "could not update all of the package lists; trying the rest"
  "${apt[@]}" download "$@" || return
  for archive in ./*.deb; do
    dpkg-deb --extract "$archive" "$folder" || return
  done
}

# Debian has none of the tools that come from conda-forge. Takes a name and a version.
need_from_conda() {
  local prefix=$root/.tools/$1-$2 installer
  PATH=$PATH:$prefix/bin
  have "$1" && return
  for installer in micromamba mamba conda; do
    if have "$installer"; then
      locked install_from_conda "$installer" "$1" "$2" "$prefix"
      return
    fi
  done
  die "$1 is missing. Put version $2 on PATH, or install micromamba, mamba or conda" \
    "and ./dev will fetch it from conda-forge."
}

install_from_conda() {
  local installer=$1 name=$2 version=$3 prefix=$4
  have "$name" && return
  say "installing $name $version in .tools/ with $installer"
  rm -rf "$prefix"
  quietly "$installer" create --yes --prefix "$prefix" --override-channels --channel conda-forge \
    "$name=$version" || die "could not install $name $version"
}
