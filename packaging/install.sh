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
        echo "left alone, since it is not a link: $2"
    else
        ln -sfn "$here/$1" "$2"
        echo "$2"
    fi
}

link grab "$bin/grab"
link grab-cli "$bin/grab-cli"
link grab.desktop "$data/applications/grab.desktop"
link grab.svg "$data/icons/hicolor/scalable/apps/grab.svg"
link completions/grab-cli.bash "$data/bash-completion/completions/grab-cli"
link completions/grab-cli.fish "$data/fish/vendor_completions.d/grab-cli.fish"

case ":$PATH:" in
*":$bin:"*) ;;
*) echo "Add $bin to your PATH, or log in again: the menu entry needs it there." ;;
esac
