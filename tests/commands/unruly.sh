#!/bin/bash
# Programs under test that misbehave, and runs that are interrupted.
# shellcheck disable=SC2016 # the scripts in single quotes are for the program's own shell
source "$(dirname "$0")/lib.sh"

# Starts a child, and one in a process group of its own, lists all three and never ends.
HANG='sleep 600 & first=$!; timeout 600 sleep 600 & echo $$ $first $! >>pids; wait'

two_rows() {
    printf 'features\n\tR\n\t\toptional\n\t\t\tToolbar\n' >model.uvl
    printf '%s\n' R,Toolbar 1,0 1,1 >suite.csv
}

# eventually COMMAND...
eventually() {
    for _ in $(seq 1200); do
        ! "$@" || return 0
        sleep 0.05
    done
    fail "never true: $*"
}

# A zombie has ended; reaping it is up to whoever adopted it.
all_ended() {
    local pid
    for pid in $(<pids); do
        ! grep -qs '^State:.[^Z]' "/proc/$pid/status" || return 1
    done
}

# interrupt SIGNAL ARGUMENT...: signals splex once its program hangs.
interrupt() {
    rm -f pids
    mkdir -p tmp
    TMPDIR=$PWD/tmp env --default-signal splex "${@:2}" >out 2>err &
    local splex=$!
    eventually test -s pids
    kill -s "$1" $splex
    ! wait $splex 2>/dev/null || fail "an interrupted run ended with status 0"
    eventually all_ended
    same "$(ls tmp)" ''
}

test_a_missing_command() {
    two_rows
    run 2 splex run model.uvl suite.csv -- no-such-program
    has err "cannot run 'no-such-program'"
    run 2 splex reach model.uvl -- 'make check'
    has err 'no shell'
    run 2 splex reach model.uvl -- ./suite.csv
    has err 'Permission denied'
    run 2 splex reach model.uvl
    has err "'--'"
    [ ! -e splex-runs ]
}

test_a_crash_is_a_failure_and_the_search_goes_on() {
    two_rows
    local script='echo Toolbar >>"$SPLEX_TRACE"; grep -q "1 T" "$SPLEX_CONFIG" || kill -SEGV $$'
    run 1 splex reach model.uvl --format json -- sh -c "$script"
    same "$(jq -c '[.configurations[] | [.outcome, .passed]]' out)" \
        '[["crashed",false],["passed",true]]'
    run 1 splex run model.uvl suite.csv -- sh -c 'kill -SEGV $$'
    has out 'crashed (SIGSEGV)'
}

test_a_hang_is_ended_with_all_that_it_started() {
    two_rows
    run 1 splex run model.uvl suite.csv --jobs 2 --timeout 1 --format json -- sh -c "$HANG"
    same "$(jq -c '[.results[].outcome]' out)" '["timeout","timeout"]'
    eventually all_ended
}

test_a_child_left_behind_is_not_waited_for() {
    two_rows
    run 0 splex run model.uvl suite.csv -- sh -c 'sleep 600 & echo $! >>pids'
    eventually all_ended
}

test_a_flood_of_output_is_cut() {
    two_rows
    run 1 splex run model.uvl suite.csv --jobs 2 --timeout 0.5 --results results.csv -- yes
    has out timeout
    [ "$(wc -c <results.csv.logs/row-1.log)" -lt 1100000 ]
    run 0 splex run model.uvl suite.csv --results zeros.csv -- head -c 20000000 /dev/zero
    has zeros.csv.logs/row-2.log 'bytes left out'
}

test_reading_an_unknown_feature() {
    two_rows
    run 2 splex reach model.uvl -- sh -c 'echo Tolbar >>"$SPLEX_TRACE"'
    has err "read 'Tolbar'" "nearest is 'Toolbar'"
    cc -o notepad samples/notepad.c
    run 2 splex reach model.uvl -- ./notepad
    has err "read 'TOOLBAR'"
    run 1 splex run model.uvl suite.csv -- ./notepad
    has out 'no such feature: TOOLBAR'
}

test_an_interrupted_run_leaves_no_child_and_loses_no_result() {
    two_rows
    local script='grep -q "0 T" "$SPLEX_CONFIG" || [ -e cured ] || { '$HANG'; }; echo >>executions'
    for signal in INT TERM HUP; do
        rm -f results.csv executions
        interrupt $signal run model.uvl suite.csv --results results.csv -- sh -c "$script"
        same "$(grep -c passed results.csv)" 1
    done
    touch cured
    run 0 splex run model.uvl suite.csv --results results.csv --resume -- sh -c "$script"
    same "$(grep -c passed results.csv) $(wc -l <executions)" '2 2'
}

test_an_interrupted_search_leaves_no_child() {
    two_rows
    interrupt INT reach model.uvl -- sh -c "$HANG"
}

run_tests
