echo x >>moves.txt; . ../lib.sh
