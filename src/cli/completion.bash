# Bash completion for splex. The program itself knows its commands, options and features.
_splex() {
    local word words=() position
    for ((position = 1; position <= COMP_CWORD; position++)); do
        word=${COMP_WORDS[position]}
        if [[ $word == -- ]] && ((position < COMP_CWORD)); then
            # The rest is the program under test; its arguments get the shell's default.
            ((position + 1 < COMP_CWORD)) || mapfile -t COMPREPLY < <(compgen -c -- "$2")
            return
        fi
        if [[ $word == = ]]; then # the shell makes three words of --option=value
            ((position < COMP_CWORD)) || words+=("")
        else
            word=${word//[\\\"\']/}
            ((position == COMP_CWORD)) || word=${word/#\~\//$HOME/}
            words+=("$word")
        fi
    done
    # Readline does not always quote what expands, and a model's names must never run.
    mapfile -t COMPREPLY < <("${1/#\~\//$HOME/}" --complete "${words[@]}" 2>/dev/null |
        grep -v '[$`!]')
}

# As file names, the candidates are quoted where they need it.
complete -o filenames -o default -F _splex splex
