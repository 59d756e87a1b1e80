#!/bin/sh
# Links the programs in this folder into ~/.local/bin, and adds a menu entry and shell completions for this user.
# The folder must stay where it is. Grab also runs from here without any of this.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
bin=$HOME/.local/bin
data=${XDG_DATA_HOME:-$HOME/.local/share}

link() {
    mkdir -p "$(dirname "$2")"
    if [ -e "$2" ] && [ ! -L "$2" ]; then
        printf 'left alone, since it is not a link: %s\n' "$2"
    else
        ln -sfn "$here/$1" "$2"
        printf '%s\n' "$2"
    fi
}

# A menu may not have ~/.local/bin in its PATH, so the entry names the program in full.
write_menu_entry() {
    mark="# Written by Grab's install.sh, which replaces it."
    mkdir -p "$(dirname "$1")"
    if [ -e "$1" ] && [ ! -L "$1" ] && ! grep -qxF "$mark" "$1"; then
        printf 'left alone, since it was written by hand: %s\n' "$1"
        return
    fi
    # The Desktop Entry Specification escapes twice, for the quotes and then for the line, and doubles each %.
    # shellcheck disable=SC2016
    quoted=$(printf '%s\n' "$here/grab" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g')
    # Menus take % and = in an argument, but not in the program's own path. `nice -n 0` only starts its argument.
    case $here in
    *[%=]*) launcher='nice -n 0 ' ;;
    *) launcher= ;;
    esac
    rm -f "$1"
    {
        echo "$mark"
        grep -v '^Exec=' "$here/grab.desktop"
        printf 'Exec=%s"%s" %%f\n' "$launcher" "$quoted"
    } >"$1"
    printf '%s\n' "$1"
}

link grab "$bin/grab"
link grab-cli "$bin/grab-cli"
write_menu_entry "$data/applications/grab.desktop"
link grab.svg "$data/icons/hicolor/scalable/apps/grab.svg"
link completions/grab-cli.bash "$data/bash-completion/completions/grab-cli"
link completions/grab-cli.fish "$data/fish/vendor_completions.d/grab-cli.fish"

case ":$PATH:" in
*":$bin:"*) ;;
*) printf 'To use grab-cli by name, add %s to your PATH, or log in again.\n' "$bin" ;;
esac
