# How long each reader takes per megabyte, on made-up files of one size and of ten times that, and
# on the largest real models where ../shared is present. The target is 50 ms per megabyte at both.
set -eu
. "$(dirname "$0")/../commands/lib.sh"

FEATURES=${FEATURES:-20000}
RUNS=${RUNS:-5}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# A tree five wide, with an attribute on each feature and a constraint for every second one.
make_model() {
    awk -v size="$1" 'function feature(f, indent,    child) {
            printf "%sFeature_%d {price %d}\n", indent, f, f % 97
            if (5 * f + 1 < size) print indent " " (f % 3 ? "optional" : "or")
            for (child = 5 * f + 1; child <= 5 * f + 5 && child < size; child++)
                feature(child, indent "  ")
        }
        BEGIN {
            srand(1); print "features"; feature(0, " "); print "constraints"
            for (c = 0; c < size / 2; c++)
                printf " Feature_%d => Feature_%d | !Feature_%d\n", rand() * size, rand() * size,
                    rand() * size
        }'
}

# table SIZE HEADER ROW_FORMAT
make_table() {
    awk -v size="$1" -v header="$2" -v row="$3" 'BEGIN {
        if (header) print header
        for (f = 0; f < size; f++) printf row "\n", f, f % 7, f % 1000
    }'
}

make_suite() {
    awk -v size="$1" 'BEGIN {
        srand(1)
        for (row = 0; row <= 25; row++)
            for (f = 0; f < size; f++)
                printf "%s%s", row ? int(rand() * 2) : "Feature_" f, f < size - 1 ? "," : "\n"
    }'
}

make_files() {
    mkdir "$1"
    make_model "$2" >"$1/m.uvl"
    for ending in yaml xml sxfm dimacs; do
        splex convert "$1/m.uvl" "$1/m.$ending" 2>/dev/null
    done
    make_table "$2" condition,count,id 'Feature_%d & !Feature_0,%d,BUG-%d' >"$1/faults.csv"
    make_table "$2" 'Feature;v1 minor;v1 major' 'feature %d;%d;%d' >"$1/typed-faults.csv"
    make_table "$2" feature,loc,weight 'Feature_%d,%d,%d.5' >"$1/attributes.csv"
    make_table "$2" '' '1 Feature_%d%.0s%.0s' >"$1/decisions.txt"
    make_suite "$2" >"$1/suite.csv"
}

# measure KIND MODEL [FILE]: prints megabytes, the best time and the time per megabyte.
measure() {
    local bytes
    bytes=$(wc -c <"${3:-$2}")
    for _ in $(seq "$RUNS"); do "$BUILD/tests/bench/read_time" "$@"; done | sort -n |
        awk -v bytes="$bytes" 'NR == 1 { printf "%7.2f %8.1f %6.1f", bytes / 1e6, $1, $1 / bytes * 1e6 }'
}

make_files small "$FEATURES"
make_files large $((10 * FEATURES))
printf '%-24s%7s %8s %6s  %7s %8s %6s\n' file MB ms ms/MB MB ms ms/MB
for file in m.uvl m.yaml m.xml m.sxfm m.dimacs; do
    printf '%-24s%s  %s\n' $file "$(measure model small/$file)" "$(measure model large/$file)"
done
for file in faults.csv typed-faults.csv attributes.csv suite.csv decisions.txt; do
    kind=${file%.*} kind=${kind#typed-}
    printf '%-24s%s  %s\n' $file "$(measure "$kind" small/m.uvl small/$file)" \
        "$(measure "$kind" large/m.uvl large/$file)"
done
for file in automotive02.dimacs automotive02.uvl freebsd.uvl freebsd.xml cnn-light.sxfm.xml; do
    [ ! -f "$SHARED/corpus/$file" ] ||
        printf '%-24s%s\n' $file "$(measure model "$SHARED/corpus/$file")"
done
