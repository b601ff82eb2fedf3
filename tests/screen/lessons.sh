# The shipped lessons play to their end, and a lesson can do no harm.
. "$(dirname "$0")/lib.sh"

test_every_lesson_plays() {
    local lesson step steps
    for lesson in samples/lessons/*.lesson; do
        rm -f status
        explore 80 24 "$lesson"
        see "step 1 of"
        steps=$(sed -nE 's/.*step 1 of ([0-9]+).*/\1/p' screen)
        for ((step = 1; step <= steps; step++)); do
            see "step $step of"
            eventually "the step's end" step_is_over
            grep -E '\.lesson:[0-9]+:' screen && fail "$lesson fails at step $step"
            press ']'
        done
        see "That was the whole lesson"
        leave
        terminal kill-server
        rm -f socket
    done
}

# No job is left when the explorer is down to one thread.
step_is_over() {
    [ "$(ls "/proc/$(explorer_pid)/task" | wc -l)" = 1 ] && terminal capture-pane -p >screen
}

test_a_lesson_goes_back() {
    printf '> One.\nopen shop\n\n> Two.\nselect Card\n' >short.lesson
    explore 80 24 short.lesson
    see One. " 120 configurations"
    press ']'
    see Two. "52 of 120"
    press '['
    see One.
    see_no "52 of 120"
    leave
}

test_a_lesson_neither_runs_nor_writes() {
    printf '%s\n\n' $'open shop\nsample' "run -- touch trace" "write trace" "count -o trace" \
        "convert trace --to uvl" "save-suite trace" >bad.lesson
    explore 80 24 bad.lesson
    see "[4 Suite]"
    for line in 4 6 8 10 12; do
        press ']'
        see "bad.lesson:$line: a lesson may"
    done
    [ ! -e trace ]
    leave
}

run_tests
