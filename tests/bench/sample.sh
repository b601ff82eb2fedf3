#!/bin/bash
# Suites for the real models in ../shared: the time to the first, and rows and bounds after a fixed
# time. Every pairwise suite but automotive02's goes through the independent checker.
#
#   SAMMY       a program that runs Sammy's initial phase on a DIMACS file, and prints the number
#               of rows in its first suite
#   SAMPLINGCA  and SCALABLECA: the two programs that together make ScalableCA's 3-wise suites
#   PARTS       some of: first shrink long largest triples
#   MODELS      for the first two parts; all by default
#
# A peer that is not named is stood in for by its recorded figures, which are marked *.
set -eu
. "$(dirname "$0")/../commands/lib.sh"
[ -d "$SHARED/corpus" ] || { echo "sample: skipped, for want of $SHARED" && exit; }

corpus=$SHARED/corpus
MODELS=${MODELS:-$(awk 'NR > 1 && $1 != "automotive02" { print $1 }' "$corpus/pairwise.tsv")}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cc -O2 -o check_suite "$SHARED/yardsticks/check_suite.c" -lpicosat

# recorded MODEL COLUMN
recorded() {
    awk -F'\t' -v model="$1" -v name="$2" '
        NR == 1 { while ($++column != name); }
        $1 == model { print $column + 0 }' "$corpus/pairwise.tsv"
}

calculate() {
    awk "BEGIN { printf \"$1\", ($2) }"
}

verdict() {
    awk "BEGIN { print ($1) ? \"held\" : \"MISSED\" }"
}

# timed RUNS OUTPUT COMMAND...: sets `ms` and `mb`.
timed() {
    local kb status
    read -r ms kb status < <("$BUILD/tests/bench/stopwatch" "$1" 300 "${@:2}")
    [ "$status" = 0 ] || fail "${*:3}: exit status $status"
    mb=$((kb / 1024))
}

# sample OUTPUT MODEL OPTION...: sets `rows` and `bound` too, from the summary that a terminal gets.
sample() {
    local command kb status summary
    printf -v command '%q ' "$BUILD/tests/bench/stopwatch" 1 300 "$1" \
        splex sample "$corpus/$2.dimacs" "${@:3}"
    SHELL=$BASH script -qec "$command >figures" /dev/null </dev/null >terminal
    read -r ms kb status <figures
    [ "$status" = 0 ] || fail "$command: exit status $status"
    mb=$((kb / 1024))
    summary=$(tr -d , <terminal | grep -oE '[0-9]+ rows (optimal|at least [0-9]+)' | tail -n 1)
    rows=${summary%% *}
    bound=${summary##* }
    bound=${bound/optimal/$rows}
}

check() {
    ./check_suite "$corpus/$1.dimacs" suite.csv >checked || fail "$1: $(cat checked)"
}

part_first() {
    local model peer_ms peer_rows mark='*' ratios=""
    echo "First complete suite, whole process, best of three (target: no slower than Sammy)"
    printf '%-14s %6s %9s %11s %10s %6s\n' model rows ms 'Sammy rows' 'Sammy ms' ratio
    for model in $MODELS; do
        peer_ms=$(calculate %.2f "1000 * $(recorded "$model" sammy_first_s)")
        peer_rows=$(recorded "$model" sammy_first_rows)
        if [ "${SAMMY:-}" ]; then
            timed 3 rows "$SAMMY" "$corpus/$model.dimacs"
            peer_ms=$ms peer_rows=$(cat rows) mark=''
        fi
        timed 3 suite.csv splex sample "$corpus/$model.dimacs" --seconds 0
        printf '%-14s %6d %9.1f %11s %10s %6s  %s\n' "$model" $(($(wc -l <suite.csv) - 1)) "$ms" \
            "$peer_rows$mark" "$(calculate %.1f "$peer_ms")$mark" \
            "$(calculate %.2f "$ms / $peer_ms")" "$(verdict "$ms <= $peer_ms")"
        ratios+="$ms $peer_ms"$'\n'
    done
    awk '$2 >= 50 { sum += log($1 / $2); count++ } END { if (count)
        printf "Geometric mean of the %d where Sammy takes 50 ms or more: %.2f (target 0.50)\n",
            count, exp(sum / count) }' <<<"$ratios"
}

shrink_header() {
    echo "$1"
    printf '%-14s %7s %6s %7s %10s %6s %8s %5s %7s\n' \
        model seconds rows target 'best peer' bound recorded MB 'took s'
}

# shrink MODEL SECONDS TARGET
shrink() {
    local known
    known=$( (recorded "$1" spike_bound && recorded "$1" sammy_bound) | sort -n | tail -n 1)
    sample suite.csv "$1" --seconds "$2"
    check "$1"
    printf '%-14s %7d %6d %7d %9d* %6d %7d* %5d %7s  %s\n' "$1" "$2" "$rows" "$3" \
        "$(recorded "$1" best_peer_rows)" "$bound" "$known" "$mb" "$(calculate %.1f "$ms / 1000")" \
        "$(verdict "$rows <= $3 && $bound >= $known && $mb <= 400")"
}

part_shrink() {
    local model seconds
    shrink_header "Rows and bounds (it stops early once they meet)"
    for model in $MODELS; do
        case $model in financial | cnn-light | linux*) seconds=10 ;; *) seconds=2 ;; esac
        shrink "$model" $seconds "$(recorded "$model" target_rows)"
    done
}

part_long() {
    shrink_header "With more time"
    shrink automotive01 30 726
    shrink freebsd 30 40
}

part_largest() {
    sample /dev/null automotive02
    echo "automotive02: $rows rows, at least $bound needed, in $(calculate %.1f "$ms / 1000") s" \
        "and $mb MB (target 60 s, 2048 MB)  $(verdict "$ms <= 60000 && $mb <= 2048")"
}

# triples MODEL ROWS MS MB, with ScalableCA's recorded figures
triples() {
    local cnf=$corpus/$1.dimacs peer_rows=$2 peer_ms=$3 peer_mb=$4 mark='*'
    if [ "${SAMPLINGCA:-}" ] && [ "${SCALABLECA:-}" ]; then
        timed 1 log "$SAMPLINGCA" -seed 1 -use_formula_simplification 0 -input_cnf_path "$cnf" \
            -output_testcase_path pairs.txt
        peer_ms=$ms peer_mb=$mb
        timed 1 log "$SCALABLECA" -seed 1 -input_cnf_path "$cnf" \
            -init_2wiseCA_file_path pairs.txt -output_testcase_path triples.txt
        peer_ms=$(calculate %.2f "$peer_ms + $ms") peer_mb=$((mb > peer_mb ? mb : peer_mb))
        peer_rows=$(wc -l <triples.txt) mark=''
    fi
    sample suite.csv "$1" --strength 3
    splex coverage "$cnf" suite.csv --strength 3 >checked || fail "$1: $(cat checked)"
    printf '%-14s %6d %7.0f %5d %16s %7.0f %5d  %s\n' "$1" "$rows" "$ms" "$mb" "$peer_rows$mark" \
        "$peer_ms" "$peer_mb" \
        "$(verdict "$rows <= $peer_rows && 2 * $ms <= $peer_ms && 2 * $mb <= $peer_mb")"
}

part_triples() {
    echo "Strength 3, default budget (target: no more rows, in half the time and memory)"
    printf '%-14s %6s %7s %5s %16s %7s %5s\n' model rows ms MB 'ScalableCA rows' ms MB
    triples eshop 50 1800 323
    triples toybox 46 9200 899
}

for part in ${PARTS:-first shrink long largest triples}; do
    "part_$part"
    echo
done
