#!/bin/bash
# What `run` and `reach` add to each execution, on a model of 1,000 features. The whole command is
# timed, from loading the model to printing the report, and the time that a bare loop takes to
# start the same program as often is subtracted. The target is 2 ms.
set -eu
splex=$SPLEX_BUILD/splex
reader=$SPLEX_BUILD/tests/bench/reader
executions=1000
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"

# 111 subsystems of nine features each, with groups, and two constraints between neighbours.
awk 'BEGIN {
    print "features\n\tSystem\n\t\toptional"
    for (s = 1; s <= 111; s++) {
        printf "\t\t\tSubsystem%d\n\t\t\t\t%s\n", s, s % 2 ? "alternative" : "or"
        for (f = 1; f <= 4; f++) printf "\t\t\t\t\tVariant%d_%d\n", s, f
        print "\t\t\t\toptional"
        for (f = 1; f <= 4; f++) printf "\t\t\t\t\tOption%d_%d\n", s, f
    }
    print "constraints"
    for (s = 1; s < 111; s++)
        printf "\tOption%d_1 => Variant%d_2\n\t!(Option%d_2 & Option%d_3)\n", s, s + 1, s, s + 1
}' >model.uvl
"$splex" sample model.uvl --strategy random --rows "$executions" -o suite.csv
mapfile -t features < <(head -n 1 suite.csv | tr , '\n')

# milliseconds STATUS COMMAND...: the best of five runs, which must end with this status.
milliseconds() {
    local time status
    read -r time _ status < <("$SPLEX_BUILD/tests/bench/stopwatch" 5 60 output "${@:2}" 2>errors)
    if [ "$status" != "$1" ]; then
        cat errors >&2
        return 1
    fi
    echo "$time"
}

# measure LABEL READS run|reach OPTION...
measure() {
    local label=$1 reads=("${features[@]:0:$2}") trace=() status=0 bare whole
    shift 2
    if [ "$1" = reach ]; then
        trace=(SPLEX_TRACE=trace)
        status=3 # there are more paths than the cap allows
    fi
    bare=$(milliseconds 0 env "${trace[@]}" "$reader" --times "$executions" "${reads[@]}")
    whole=$(milliseconds "$status" "$splex" "$1" model.uvl "${@:2}" -- "$reader" "${reads[@]}")
    rm -f trace
    awk -v label="$label" -v bare="$bare" -v whole="$whole" -v n="$executions" 'BEGIN {
        printf "%-44s %8.3f %8.3f %9.3f\n", label, bare / n, whole / n, (whole - bare) / n }'
}

echo "Milliseconds per execution: ${#features[@]} features, $executions executions"
printf '%-44s %8s %8s %9s\n' '' bare splex overhead
cap=(--max-runs "$executions")
measure 'run, results and output kept' 0 run suite.csv
measure 'reach, 30 reads' 30 reach "${cap[@]}"
measure 'reach, 30 reads, pairwise' 30 reach "${cap[@]}" --heuristic pairwise
measure 'reach, every feature read' 1000 reach "${cap[@]}"
measure 'reach, every feature read, JSON and --save' 1000 reach "${cap[@]}" --format json \
    --save runs.jsonl --overwrite
