[ "$WORD" = go ] && cat "$1" data/terrain.txt >>moves.txt || exit
while read -r line; do [ "$line" = go ] && echo go; done
