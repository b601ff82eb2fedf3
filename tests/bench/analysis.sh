# How long a user waits for an explanation, a what-if edit and the whole analysis.
# Targets: 50 ms an explanation and 200 ms a recount on automotive01 and eCos; the whole analysis in
# 1 s on automotive01 and in 10 s on Linux.
. "$(dirname "$0")/../commands/lib.sh"
set -e
CORPUS=$SHARED/corpus
if [ ! -d "$CORPUS" ]; then
    echo "analysis: skipped; set SPLEX_SHARED to a folder that holds corpus/"
    exit
fi

echo "At a keypress"
"$BUILD/tests/bench/analysis_latency" "$CORPUS"/{automotive01,ecos-am31,ecos-ea2468}.{uvl,dimacs}

echo
echo "Whole commands, reading included: the best of 5 runs"
printf '%-12s %-22s %9s %9s %7s\n' command model ms 'peak MB' status
measure() {
    local command=$1 model milliseconds kilobytes status
    shift
    for model; do
        read -r milliseconds kilobytes status < <(
            "$BUILD/tests/bench/stopwatch" 5 20 /dev/null splex "$command" "$CORPUS/$model" --format json
        )
        printf '%-12s %-22s %9.0f %9d %7d\n' "$command" "$model" "$milliseconds" \
            $((kilobytes / 1024)) "$status"
    done
}
measure analyze {automotive01,linux-2.6.33}.{uvl,xml,dimacs} {automotive02,ecos-ea2468,freebsd}.uvl
measure constraints {automotive01,automotive02,ecos-ea2468}.uvl
measure complete {automotive01,linux-2.6.33}.uvl
