# From start to exact count, side by side with the peers that these variables name:
#   SHARPSAT     marcthurley/sharpSAT
#   D4           the counter of crillab/d4v2
#   SHARPSAT_TD  Laakeri/sharpsat-td, with flow_cutter_pace17 beside it
# MODELS is a folder of models. Peers read NAME.dimacs; splex reads that and every other NAME.*.
# Targets, where the best peer takes 10 ms or more: 5 times faster on the geometric mean and twice
# on each, within 10 MB of its memory. Others: 5 ms. Bounds: 12 digits in 30 s and 2 GB.
. "$(dirname "$0")/../commands/lib.sh"
set -e
shopt -s nullglob
MODELS=$(realpath -m "${MODELS:-$SHARED/corpus}")
PEER_SECONDS=${PEER_SECONDS:-3}
LIMIT_STATUS=3
if [ ! -d "$MODELS" ]; then
    echo "count: skipped; set MODELS to a folder of models"
    exit
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
[ -z "$SHARPSAT_TD" ] || ln -s "$(dirname "$SHARPSAT_TD")/flow_cutter_pace17" .
disagreements=0

# measure RUNS SECONDS COMMAND...: sets ms, kb and status, and leaves the output in `out`.
measure() {
    read -r ms kb status < <("$BUILD/tests/bench/stopwatch" "$1" "$2" out "${@:3}" 2>/dev/null)
}

agree() {
    [ "$2" = "$3" ] && return
    echo "DISAGREEMENT: $1"
    disagreements=$((disagreements + 1))
}

# race_peer NAME SED_SCRIPT COMMAND...: keeps the fastest that finishes in best_*.
race_peer() {
    [ -n "$3" ] || return 0
    measure 10 "$PEER_SECONDS" "${@:3}"
    [ "$status" = 0 ] || return 0
    agree "$1 on $name" "$(sed -n "$2" out)" "$count"
    if [ "$best" = - ] || [ "${ms/./}" -lt "${best_ms/./}" ]; then
        best=$1 best_ms=$ms best_kb=$kb
    fi
}

race_peers() {
    name=$(basename "$1") best=- best_ms=0 best_kb=0
    count=$(splex count "$1")
    race_peer sharpSAT '/^# solutions/{n;p}' "$SHARPSAT" -cs 4000 "$1"
    race_peer d4v2 's/^s //p' "$D4" -i "$1"
    race_peer sharpsat-td 's/^c s exact arb int //p' \
        "$SHARPSAT_TD" -decot 0.1 -decow 100 -tmpdir . -cs 3500 "$1"
}

race_splex() {
    local file=${1##*/} recorded
    measure 20 10 splex count "$1"
    recorded=$(awk -v file="$file" '$1 == file {print $2}' "$MODELS/counts.tsv" 2>/dev/null || true)
    agree "splex on $file" "$status $(cat out)" "0 ${recorded:-$(cat out)}"
    echo "$file $ms $kb $best $best_ms $best_kb" >>results
}

# Prints `results` as a table, and empties it.
summarize() {
    awk 'BEGIN {
            printf "%-24s %8s %6s  %-12s %8s %6s %7s\n", "model", "ms", "MB", "best peer", "ms",
                "MB", "ratio"
        }
        {
            printf "%-24s %8.1f %6.1f", $1, $2, $3 / 1024
            if ($4 != "-")
                printf "  %-12s %8.1f %6.1f %7.1f", $4, $5, $6 / 1024, $5 / $2
            print ""
        }
        $5 >= 10 {
            kind = $1 ~ /dimacs$/ ? "DIMACS" : "tree formats"
            logs[kind] += log($5 / $2)
            if (!raced[kind]++ || $5 / $2 < least[kind])
                least[kind] = $5 / $2
        }
        $4 != "-" && $5 < 10 && $2 > slowest { slowest = $2 }
        $4 != "-" && $3 - $6 > extra { extra = $3 - $6 }
        END {
            for (kind in raced)
                printf "%s, %d files where the peer takes 10 ms: geometric mean %.1f, least %.1f\n",
                    kind, raced[kind], exp(logs[kind] / raced[kind]), least[kind]
            if (slowest)
                printf "slowest of the small models: %.1f ms\n", slowest
            printf "most memory beyond the best peer: %.1f MB\n", extra / 1024
        }' results
    rm results
}

# vary SEED CONSTRAINTS <DIMACS: shuffles the variables, and adds random clauses of three.
vary() {
    awk -v seed="$1" -v added="$2" '
        function pick(n) { seed = seed * 16807 % 2147483647; return 1 + seed % n }
        $1 == "p" {
            n = $3
            for (i = 1; i <= n; i++) { j = pick(i); to[i] = to[j]; to[j] = i }
            print "p cnf", n, $4 + added
            while (added-- > 0) { a = pick(n); print -a, (a + pick(n - 1) - 1) % n + 1, pick(n), 0 }
        }
        $1 ~ /^-?[0-9]/ {
            for (i = 1; i <= NF; i++) $i = $i < 0 ? -to[-$i] : $i > 0 ? to[$i] : 0
            print
        }'
}

# group KIND MEMBERS CONSTRAINTS: in UVL, with constraints from its members to 100 other features.
group() {
    awk -v kind="$1" -v members="$2" -v constraints="$3" '
        function pick(n) { seed = seed * 16807 % 2147483647; return 1 + seed % n }
        BEGIN {
            seed = 1
            print "features\n Root\n  optional"
            for (i = 1; i <= 100; i++) print "   X" i
            print "  " kind
            for (i = 1; i <= members; i++) print "   M" i
            if (constraints) print "constraints"
            while (constraints--) print " M" pick(members) " => " (pick(2) > 1 ? "!" : "") "X" pick(100)
        }'
}

echo "Whole commands: the best of up to 20 runs, and of up to 10 for a peer"
exact=() bounded=()
for dimacs in "$MODELS"/*.dimacs; do
    measure 1 60 splex count "$dimacs"
    if [ "$status" = $LIMIT_STATUS ]; then
        bounded+=("${dimacs%.dimacs}".*)
        continue
    fi
    exact+=("$dimacs")
    race_peers "$dimacs"
    for model in "${dimacs%.dimacs}".*; do
        race_splex "$model"
    done
done
summarize

echo
echo "The five largest of those, with variables shuffled and 20 random clauses added"
while read -r dimacs; do
    vary 1 20 <"$dimacs" >"varied-${dimacs##*/}"
    race_peers "varied-${dimacs##*/}"
    race_splex "varied-${dimacs##*/}"
done < <(ls -S "${exact[@]}" | head -5)
summarize

echo
echo "Large groups, alone and crossed by constraints"
for shape in "alternative 5000 0" "alternative 5000 5000" "or 5000 0" "or 300 200" \
    "[40..60] 200 0" "[40..60] 200 100"; do
    read -r kind members constraints <<<"$shape"
    group "$kind" "$members" "$constraints" >group.uvl
    measure 5 10 splex count group.uvl
    printf '%-12s of %5d, %5d constraints: %7.1f ms %6d MB, status %d\n' \
        "$kind" "$members" "$constraints" "$ms" $((kb / 1024)) "$status"
done

echo
echo "A toggle, within the counter"
"$BUILD/tests/bench/count_latency" "${exact[@]}"

echo
echo "Bounds to 12 digits, for the models that have no exact count"
for model in "${bounded[@]}"; do
    measure 1 70 splex count "$model" --bounds --digits 12 --seconds 60
    printf '%-24s %8.0f ms %6d MB  %s\n' "${model##*/}" "$ms" $((kb / 1024)) \
        "$(grep -o -m1 '[~0-9.]*e[0-9.e]*[0-9]' out)"
done
[ $disagreements = 0 ] && echo && echo "All counts agree."
