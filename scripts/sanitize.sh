# The slow checks that CI leaves out: libFuzzer, and ThreadSanitizer. Sourced by ./run.

# sanitized_build PRESET TARGET
sanitized_build() {
  need_debian "${BUILD_PACKAGES[@]}" clang-22 libclang-rt-22-dev libomp-22-dev llvm-22
  cmake --preset "$1" --log-level=WARNING >/dev/null
  cmake --build "build/$1" --target "$2"
}

# Beside the stored seeds, each corpus starts from what the program writes.
fill_corpus() {
  local corpus=$1 ludovec=build/release/ludovec preset
  mkdir -p "$corpus"/{game,model,notation,npy,table}
  cp -r tests/fuzz/seeds/* "$corpus"
  $ludovec learn tests/fixtures/toy.csv -o "$corpus/game/toy.json"
  $ludovec rules "$corpus/game/toy.json" --notation facts >"$corpus/notation/toy.txt"
  $ludovec entities "$corpus/game/toy.json" -o "$corpus/entities.csv"
  for preset in default paper paper-numeric; do
    $ludovec train "$corpus/entities.csv" --preset $preset --epochs 2 -o "$corpus/model/$preset"
  done
  $ludovec embed "$corpus/model/default" "$corpus/entities.csv" --per-class -o "$corpus/npy/z.npy"
  $ludovec embed "$corpus/model/default" "$corpus/entities.csv" --per-class -o "$corpus/table/z.csv"
  for table in tests/fixtures/toy*.csv "$corpus/entities.csv"; do
    head -n 5 "$table" >"$corpus/table/${table##*/}"
  done
}

# fuzz [SECONDS [TARGET...]]. An input that fails is saved as build/fuzz/TARGET-crash-*.
fuzz() {
  local seconds=${1:-600} targets=("${@:2}") target
  ((${#targets[@]})) || targets=(game model notation npy table)
  build
  sanitized_build fuzz fuzzer
  fill_corpus build/fuzz/corpus >/dev/null
  for target in "${targets[@]}"; do
    LUDOVEC_FUZZ=$target OMP_NUM_THREADS=1 build/fuzz/fuzzer "build/fuzz/corpus/$target" \
      -max_total_time="$seconds" -timeout=20 -print_funcs=0 -malloc_limit_mb=512 \
      -artifact_prefix="build/fuzz/$target-"
  done
}

# Several callers at once ask the explorer for everything, while it lays out its map.
crowd_the_explorer() {
  local ludovec=$1 results=$2 url server call calls=() status=0
  exec 3< <(exec "$ludovec" explore "$results" --port 0 --points 1000)
  server=$!
  read -r _ url _ <&3
  for call in overview map 'entity?class=1' 'blend?a_class=0&b_class=1&weight=0.5' 'game?game=0'; do
    calls+=("GET $call")
  done
  for call in 'start?game=0&seed=0' 'step?session=0&buttons=' 'propose?game=0&seed=0'; do
    calls+=("POST $call")
  done
  for _ in 1 2 3 4; do
    for call in "${calls[@]}"; do echo "-X ${call% *} ${url%/}/api/${call#* }"; done
  done | xargs -P 4 -L 1 curl -sS -o /dev/null -w '%{http_code} %{url}\n' -H 'Content-Length: 0' ||
    status=1
  kill $server || status=1 # A race has ended it already.
  return $status
}

threads() {
  local ludovec=build/threads/ludovec out=build/threads/out clip=data/clips/space_invaders.mkv
  need_debian curl
  sanitized_build threads ludovec_cli
  # Archer tells the sanitizer how OpenMP orders its threads.
  export OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive OMP_TOOL_LIBRARIES=/usr/lib/llvm-22/lib/libarcher.so
  export TSAN_OPTIONS="halt_on_error=1 ignore_noninstrumented_modules=1"
  rm -rf $out
  mkdir -p $out/frames
  ffmpeg -v error -i $clip -frames:v 60 $out/frames/%d.png
  ffmpeg -v error -i $clip -frames:v 60 -vf scale=320:420 $out/lossy.mp4
  $ludovec track $out/frames -o $out/tracks.csv --overlay $out/overlay.mkv
  $ludovec track $out/lossy.mp4 -o $out/tracks.csv
  $ludovec learn $clip --frames 0:300 -o $out/space_invaders.json
  $ludovec learn tests/fixtures/toy.csv -o $out/toy.json
  $ludovec entities $out/*.json -o $out/entities.csv
  $ludovec train $out/entities.csv --preset paper --downscale 3 --epochs 2 -o $out/model.safetensors
  $ludovec train $out/entities.csv --epochs 5 -o $out/model.safetensors
  $ludovec sample $out -n 10000 -o $out/many.csv
  $ludovec map $out $out/many.csv --iterations 10 -o $out/map.svg
  crowd_the_explorer $ludovec $out
  echo "No race was found."
}
