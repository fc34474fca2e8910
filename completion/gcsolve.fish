# fish completion for gcsolve. The program finds the words.

function __gcsolve_complete
    set -l program (commandline -opc)[1]
    set program (string replace -r '^~' -- $HOME $program)
    command -q $program; and $program --complete (commandline -cp | string collect) 2>/dev/null
end

complete -c gcsolve -f -a '(__gcsolve_complete)'
