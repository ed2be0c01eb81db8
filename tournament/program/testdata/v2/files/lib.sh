while read -r line; do [ "$line" = go ] && echo go; done
