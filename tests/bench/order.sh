#!/bin/bash
# Minimization beside CBC, and the time that scoring and each strategy take.
#   CBC      the peer (default: cbc); without it, only our own times are shown
#   LIMIT    the seconds that CBC gets for an instance (default: 15)
# splex is timed from the raw matrix to its answer. CBC starts from a ready LP file without
# duplicate constraints, whose making is not timed.
set -eu -o pipefail
source "$(dirname "$0")/../commands/lib.sh"
CBC=${CBC:-cbc}
LIMIT=${LIMIT:-15}
STUDIES=$SHARED/studies
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# milliseconds SECONDS COMMAND...: the best of five runs; the output is left in `out`.
milliseconds() {
    "$BUILD/tests/bench/stopwatch" 5 "$1" out "${@:2}" 2>/dev/null | awk '{ print $1 }'
}

field() {
    sed -n "s/^  \"$1\": \\([^,]*\\),\$/\\1/p" out
}

lp_of_lists() {
    awk '{
            for (i = 1; i <= NF; i++)
                if (last[$i] != NR) { last[$i] = NR; tests[$i] = tests[$i] "\n + t" NR }
        }
        END {
            print "Minimize"
            for (t = 1; t <= NR; t++) print " + t" t
            print "Subject To"
            for (need in tests) if (!seen[tests[need]]++) print "c" ++count ":" tests[need] " >= 1"
            print "Binary"
            for (t = 1; t <= NR; t++) print " t" t
            print "End"
        }' "$1"
}

race_cbc() {
    local name best ours size optimal theirs proved
    printf '%-18s %7s %5s %7s %9s %9s %7s\n' matrix optimum size proved 'splex ms' 'CBC ms' proved
    grep -E '^[a-z]+-(function|branch|line),' "$STUDIES/min-cover.csv" | cut -d, -f1,5 |
        while IFS=, read -r name best; do
            ours=$(milliseconds 10 splex minimize --matrix "$STUDIES/fast/$name.txt" --format json)
            size=$(field size) optimal=$(field optimal) theirs=- proved=-
            if command -v "$CBC" >/dev/null; then
                lp_of_lists "$STUDIES/fast/$name.txt" >cover.lp
                theirs=$(milliseconds "$LIMIT" "$CBC" cover.lp solve)
                lacks out ERROR
                grep -q 'Optimal solution found' out && proved=true || proved=false
            fi
            printf '%-18s %7s %5s %7s %9s %9s %7s\n' "$name" "$best" "$size" "$optimal" "$ours" \
                "$theirs" "$proved"
        done | awk '{ print }
            $6 != "-" { all += log($6 / $5); count++ }
            $7 == "true" { both += log($6 / $5); proved++ }
            END {
                if (proved)
                    printf "CBC / splex, geometric mean: %.1f on all %d, %.1f on the %d it proves\n",
                        exp(all / count), count, exp(both / proved), proved
            }'
}

solve_weighted() {
    local name best ours
    printf '\n%-18s %7s %5s %7s %9s\n' weighted optimum cost proved 'splex ms'
    grep weighted "$STUDIES/min-cover.csv" | cut -d, -f1,5 | while IFS=, read -r name best; do
        ours=$(milliseconds 10 splex minimize --matrix "$STUDIES/orlib/${name% *}.txt" --by time \
            --format json)
        printf '%-18s %7s %5.0f %7s %9s\n' "${name% *}" "$best" "$(field time)" "$(field optimal)" \
            "$ours"
    done
}

time_orders() {
    local strategy
    awk 'BEGIN {
        srand(1)
        for (test = 1; test <= 1000; test++) {
            for (left = 50 + 1000 * rand(); left > 0; left--)
                printf "%d ", 1 + 10000 * rand() ^ 2 >"coverage.txt"
            print "" >"coverage.txt"
        }
        for (fault = 1; fault <= 1000; fault++)
            printf "%d: %d %d\n", fault, 1 + 1000 * rand(), 1 + 1000 * rand() >"faults.txt"
    }'
    seq 1000 >order.txt
    printf '\n1,000 tests, 10,000 components, 1,000 faults (ms)\n'
    printf '%-26s %9s\n' 'scoring 1,000 orders' \
        "$(milliseconds 10 splex apfd --order order.txt --fault-matrix faults.txt)"
    for strategy in history weighted failures total additional dissimilar cluster genetic; do
        printf '%-26s %9s\n' "$strategy" "$(milliseconds 10 splex prioritize --matrix coverage.txt \
            --history faults.txt --by $strategy)"
    done
}

if [ -d "$STUDIES" ]; then
    race_cbc
    solve_weighted
fi
time_orders
