# ./dev lint and ./dev format.

stylua_version=2.5.2
language_server_version=3.17.1

# How many states clang's analyzer explores in each function. The full run gives it its own default.
analyzer_nodes=25000

c_files=() lua_files=() shell_files=() failed_checks=''

list_project_files() {
  local place
  for place in dev .ci bindings cmake examples runtime scripts tests tools; do
    if [[ -e $place ]]; then
      find "$place" -type f
    fi
  done | sort
}

# Fails for a kind of file that no check reads.
add_file() {
  case $1 in
    examples/*/maps/*) return 1 ;; # as Tiled wrote them
    *.c | *.cpp | *.h | *.hpp) c_files+=("$1") ;;
    *.lua | scripts/bin/*) lua_files+=("$1") ;;
    *.sh | dev | .ci/run) shell_files+=("$1") ;;
    *) return 1 ;;
  esac
}

# Sorts the named files and folders, or the whole project, by language, and goes to the checkout.
choose_files() {
  local name file
  for name in "$@"; do
    [[ -e $name ]] || die "no such file: $name"
    while IFS= read -r file; do
      add_file "${file#"$root"/}" || [[ -d $name ]] || say "nothing checks $name"
    done < <(find "$(readlink -f -- "$name")" -type f)
  done
  cd "$root" || exit
  if (($# == 0)); then
    while IFS= read -r file; do
      add_file "$file" || true
    done < <(list_project_files)
  fi
}

# Runs a check and goes on, so that one run shows every problem.
check() {
  local name=$1
  shift
  if "$@"; then
    echo "$name: ok"
  else
    echo "$name: FAILED"
    failed_checks+=" $name"
  fi
}

# clang-tidy sees a header through the sources that include it. Those for Windows are left to the
# windows variant, which compiles them with every warning.
list_tidy_sources() {
  local file
  for file in "${c_files[@]}"; do
    case $file in
      *.c | *.cpp) echo "$file" ;;
      *) grep -rlE --include='*.c' --include='*.cpp' "[\"/]${file##*/}\"" \
        runtime bindings tests 2>/dev/null || true ;;
    esac
  done | grep -v '_windows\.c' | sort -u || true
}

# Each file's output is held back, so that parallel runs do not mix their lines.
run_clang_tidy() {
  export -f quietly
  list_tidy_sources | tr '\n' '\0' | xargs -0 -r -n 1 -P "$(count_cores)" \
    bash -c 'quietly clang-tidy --quiet "$@"' tidy -p "$build" --extra-arg=-Xclang \
    --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg="max-nodes=$analyzer_nodes"
}

run_language_server() {
  local work status=0
  work=$(mktemp -d)
  quietly lua-language-server --check="$root/scripts" --checklevel=Warning \
    --configpath="$root/.luarc.json" --logpath="$work/log" --metapath="$work/meta" || status=1
  # Older versions exit with 0 whatever they find, and leave it in this file.
  if grep -qs '"message"' "$work/log/check.json"; then
    cat "$work/log/check.json" >&2
    status=1
  fi
  rm -rf "$work"
  return "$status"
}

lint_c() {
  locked need clang-format clang-tidy "${build_packages[@]}" "${test_libraries[@]}"
  locked configure -DSKITTER_TESTS=ON
  check clang-format clang-format --dry-run --Werror "${c_files[@]}"
  check layers tools/check-layers.sh "${c_files[@]}"
  check cycles tools/check-cycles.sh
  check clang-tidy run_clang_tidy
}

lint_lua() {
  locked need lua-check
  need_from_conda stylua "$stylua_version"
  check stylua stylua --check "${lua_files[@]}"
  check luacheck quietly luacheck --quiet --codes "${lua_files[@]}"
  if [[ " ${lua_files[*]}" == *" scripts/"* ]]; then
    need_from_conda lua-language-server "$language_server_version"
    check lua-language-server run_language_server
  fi
}

# The parts of ./dev share their variables, so they are checked together, through it.
lint_shell() {
  locked need shellcheck
  check shellcheck shellcheck --external-sources --check-sourced \
    dev .ci/run cmake/launcher.sh tests/run.sh tools/check-*.sh tools/debian-source.sh
}

lint() {
  choose_files "$@"
  ((${#shell_files[@]} == 0)) || lint_shell
  ((${#lua_files[@]} == 0)) || lint_lua
  ((${#c_files[@]} == 0)) || lint_c
  [[ -z $failed_checks ]] || die "lint failed:$failed_checks"
}

format() {
  choose_files "$@"
  if ((${#c_files[@]} > 0)); then
    locked need clang-format
    clang-format -i "${c_files[@]}"
  fi
  if ((${#lua_files[@]} > 0)); then
    need_from_conda stylua "$stylua_version"
    stylua "${lua_files[@]}"
  fi
}
