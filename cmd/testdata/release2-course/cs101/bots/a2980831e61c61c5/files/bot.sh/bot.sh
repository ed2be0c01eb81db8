#!/bin/sh
n=0; while read -r kind x y owner rest; do
	[ "$kind $owner" = "P 1" ] && echo "$n 0 25"
	n=$((n + 1)); [ "$kind" = go ] && { echo go; n=0; }
done
