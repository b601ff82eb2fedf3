# Input past a stated limit is refused within a cap on memory and on processor time.
. "$(dirname "$0")/lib.sh"

# capped STATUS ARGUMENT...: the sanitizers need more of both than any cap worth having.
capped() {
    local status=$1 cap='ulimit -v 400000 -t 3'
    shift
    [ -z "${SPLEX_SANITIZED:-}" ] || cap=:
    run "$status" bash -c "$cap; exec splex \"\$@\"" splex "$@"
}

# repeat TIMES TEXT
repeat() {
    awk -v times="$1" -v text="$2" 'BEGIN { while (times-- > 0) printf "%s", text }'
}

test_a_header_that_claims_too_much() {
    echo 'p cnf 2000000000 1' >wide.cnf
    capped 3 count wide.cnf
    has err 'wide.cnf:1: the header declares more than'
    printf 'p cnf 1 2000000000\n1 0\n' >long.cnf
    capped 2 count long.cnf
    has err 'long.cnf:1: the header promises'
}

test_a_file_that_is_too_large_or_endless() {
    truncate -s 300M large.uvl
    capped 3 count large.uvl
    has err 'large.uvl: ' '256 MB'
    capped 3 count models/coffee.yaml --faults large.uvl
    capped 3 count <(yes || true)
}

test_a_formula_nested_100000_deep() {
    local formula
    for formula in "$(repeat 100000 '(')R$(repeat 100000 ')')" "$(repeat 100000 '!')R" \
        "R$(repeat 100000 ' => R')" "$(repeat 100000 -)1 < 2" "$(repeat 100000 'floor(')1"; do
        printf 'features\n R\nconstraints\n %s\n' "$formula" >deep.uvl
        printf "features: [R]\nconstraints:\n- '%s'\n" "$formula" >deep.yaml
        capped 3 count deep.uvl
        has err 'deep.uvl:4: the formula is nested more than 1000 deep'
        capped 3 count deep.yaml
        has err 'deep.yaml:3: the formula is nested'
    done
    capped 3 count models/coffee.yaml --constraint "$(repeat 100000 '(')"
    echo "<featureModel><constraints><rule>$(repeat 100000 '<not>')" >deep.xml
    capped 3 count deep.xml
    has err 'deep.xml:1: elements are nested'
}

# chain DEPTH: in UVL, each feature the only child of the last.
chain() {
    awk -v depth="$1" 'BEGIN {
        print "features"
        for (f = 1; f <= depth; f++) {
            indent = indent " "; print indent "F" f
            indent = indent " "; if (f < depth) print indent "optional"
        }
    }'
}

test_a_tree_at_the_limit_opens_in_every_format() {
    chain 1000 >chain.uvl
    local ending
    for ending in yaml xml sxfm cnf; do
        capped 0 convert chain.uvl "chain.$ending"
        run 0 splex count "chain.$ending"
        same "$(<out)" 1000
    done
}

test_a_tree_that_is_too_deep() {
    chain 1001 >deep.uvl
    capped 3 count deep.uvl
    has err 'deep.uvl:2002: the tree is deeper'
    echo "features: $(repeat 100000 '[')" >deep.yaml
    capped 3 count deep.yaml
    has err 'deep.yaml:1: the file is nested too deeply'
}

test_aliases_and_entities_that_multiply() {
    local level
    echo 'a0: &a0 [x, x]' >bomb.yaml
    echo '<!DOCTYPE m [<!ENTITY a0 "xxxxxxxx">' >bomb.xml
    for level in $(seq 40); do
        echo "a$level: &a$level [*a$((level - 1)), *a$((level - 1))]" >>bomb.yaml
        echo "<!ENTITY a$level \"&a$((level - 1));&a$((level - 1));\">" >>bomb.xml
    done
    echo ']><featureModel>&a40;</featureModel>' >>bomb.xml
    capped 3 count bomb.yaml
    has err 'the aliases expand to more than 16 MB'
    capped 3 count bomb.xml
    has err 'bomb.xml:42: the entities expand'
}

# importer NAME NEXT ALIAS...: a model that places NEXT once under each alias.
importer() {
    local name=$1 next=$2
    shift 2
    {
        echo imports
        printf " $next as %s\n" "$@"
        printf 'features\n R\n  optional\n'
        printf '   %s.R\n' "$@"
    } >"$name.uvl"
}

test_imports_that_cycle_nest_or_multiply() {
    importer a b x
    importer b a x
    capped 2 count a.uvl
    has err 'b.uvl:2: a.uvl ends up importing itself'
    local level
    for level in $(seq 40); do
        importer "deep$level" "deep$((level + 1))" x
        importer "wide$level" "wide$((level + 1))" x y
    done
    printf 'features\n R\n' >wide30.uvl
    capped 3 count deep1.uvl
    has err 'imports are nested more than 32 deep'
    capped 3 count wide1.uvl
    has err 'the imports add up to too much'
}

test_too_many_features_or_attributes() {
    { printf 'features\n R\n  optional\n' && seq -f '   F%.0f' 2000000; } >many.uvl
    capped 3 count many.uvl
    has err 'many.uvl:2000003: more features than the limit'
    printf 'features\n R {%s}\n' "$(seq -s, -f 'a%.0f' 100000)" >rich.uvl
    capped 3 count rich.uvl
    has err "rich.uvl:2: 'R' has more than 1000 attributes"
}

test_arithmetic_that_multiplies() {
    {
        printf 'features:\n  R:\n    optional:\n'
        seq -f '    - F%.0f: {attributes: {p: 3}}' 100
        echo "constraints: [$(repeat 20 'sum(p) * ')1 < 5]"
    } >power.yaml
    capped 3 count power.yaml
    has err 'power.yaml:104: the arithmetic is too large'
}

run_tests
