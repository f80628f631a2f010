# ./dev fuzz: libFuzzer on the readers, under AddressSanitizer and UBSan, in build-fuzz/.

fuzz_build=$root/build-fuzz
fuzz_seeds=$fuzz_build/tests/fuzz/seeds

list_fuzzers() {
  find "$root/tests/fuzz" -name '*_fuzz.c' | sed -e 's|.*/||' -e 's|_fuzz\.c$||' | sort
}

build_fuzzers() {
  cmake -S "$root" -B "$fuzz_build" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
    -DSKITTER_FUZZ=ON -DSKITTER_SANITIZE=address,undefined -DCMAKE_BUILD_TYPE=Fuzz \
    -DCMAKE_C_FLAGS=-O1 -DCMAKE_CXX_FLAGS=-O1 &&
    cmake --build "$fuzz_build" --parallel "$(count_cores)" --target "${@/%/_fuzz}"
}

# The corpus grows from run to run. Saves name their scripts from the top of the checkout.
# Leaks are looked for at the end: Lua's heap would set off a search after every run.
run_fuzzer() {
  local name=$1 seconds=$2
  mkdir -p "$fuzz_build/corpus/$name" "$fuzz_build/findings"
  cd "$root" || exit
  "$fuzz_build/tests/fuzz/${name}_fuzz" -max_total_time="$seconds" -timeout=60 -print_funcs=0 \
    -detect_leaks=0 -entropic_scale_per_exec_time=1 \
    -artifact_prefix="$fuzz_build/findings/$name-" \
    "$fuzz_build/corpus/$name" "$fuzz_seeds/$name"
}

fuzz() {
  local known names=() name seconds=600 failed=''
  known=$(list_fuzzers)
  for name in "$@"; do
    if [[ $name =~ ^[1-9][0-9]*$ ]]; then
      seconds=$name
    else
      grep -qxF -- "$name" <<<"$known" || die "no fuzzer \"$name\"; there are: ${known//$'\n'/, }"
      names+=("$name")
    fi
  done
  ((${#names[@]} > 0)) || read -ra names <<<"${known//$'\n'/ }"

  locked need "${build_packages[@]}" "${fuzz_packages[@]}"
  locked build_if_stale
  locked quietly build_fuzzers "${names[@]}"
  "$root/tests/run.sh" "$build" lua lua5.4 tests/fuzz/seeds.lua "$fuzz_seeds"
  for name in "${names[@]}"; do
    run_fuzzer "$name" "$seconds" || failed+=" $name"
  done
  [[ -z $failed ]] || die "these fuzzers left findings in build-fuzz/findings/:$failed"
}
