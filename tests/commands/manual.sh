# Runs the console examples of the README and the manual. After "$ COMMAND", each line must appear
# in what the command prints, in order; "..." stands for any text.
. "$(dirname "$0")/lib.sh"

run_page() {
    local line command= output= in_block=
    while IFS= read -r line; do
        if [ -z "$in_block" ]; then
            [ "$line" != '```console' ] || in_block=yes
        elif [ "$line" = '```' ]; then
            in_block=
        elif [[ $line == '$ '* ]]; then
            command=${line#'$ '}
            while [[ $command == *\\ ]] && IFS= read -r line; do
                command+=$'\n'$line
            done
            local status=0
            output=$(bash -c "$command" 2>&1 </dev/null) || status=$?
            # 1 is a negative answer, which an example may well show.
            [ $status -le 1 ] || [[ $(head -1 <<<"$output") == *:* ]] || fail "$1: $command: $output"
            [ $status -le 3 ] || fail "$1: $command: exit status $status: $output"
        else
            expect_line "$1" "$line"
        fi
    done <"$1"
}

# Consumes `output` up to the end of the line's last piece.
expect_line() {
    local piece rest=${2//.../$'\n'}$'\n'
    while [ -n "$rest" ]; do
        piece=${rest%%$'\n'*}
        rest=${rest#*$'\n'}
        piece=${piece%"${piece##*[! ]}"}
        [[ $output == *"$piece"* ]] || fail "$1: '$command' does not go on to print '$2':"$'\n'"$output"
        output=${output#*"$piece"}
    done
}

for page in "$SOURCE"/README* "$SOURCE"/docs/*.md; do
    grep -q '^```console' "$page" || continue
    name=$(basename "$page" .md)
    eval "test_examples_in_${name//[^a-zA-Z]/_}() { run_page ${page@Q}; }"
done

test_the_manual_names_every_command() {
    for command in $(commands); do
        has "$SOURCE/docs/commands.md" "\`$command"
    done
}

run_tests
