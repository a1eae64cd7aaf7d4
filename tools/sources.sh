# shellcheck shell=bash
# Source this in the project's root, for lists of its files by language.

# Prints the project's files whose names end in any of the extensions.
files_ending() {
    local folder extension
    for folder in assets bench examples include python src tests tools; do
        for extension in "$@"; do
            if [[ -d $folder ]]; then
                find "$folder" -name build -prune -o -type f -name "*.$extension" -print
            fi
        done
    done | sort
}

# Prints the programs with no extension whose first line names the interpreter.
scripts_for() {
    local file
    find .ci bench tools -type f ! -name '*.*' | sort | while read -r file; do
        if [[ $(head -n 1 "$file") == '#!'*"$1"* ]]; then
            echo "$file"
        fi
    done
}

# Runs a command on the files that standard input lists, if there are any.
on_files() {
    xargs --no-run-if-empty --delimiter='\n' "$@"
}
