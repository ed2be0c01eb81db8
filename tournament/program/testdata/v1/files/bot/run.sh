. ../lib.sh
