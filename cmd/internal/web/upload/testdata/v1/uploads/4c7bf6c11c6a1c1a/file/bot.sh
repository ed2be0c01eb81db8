while read l; do [ "$l" = go ] && echo go; done
