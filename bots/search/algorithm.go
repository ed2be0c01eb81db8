package search

import (
	"errors"
	"slices"
	"strings"
)

// An Algorithm says how opponents are expected to play.
type Algorithm int

const (
	// AlphaBeta gives the move and value of Minimax from fewer nodes.
	AlphaBeta Algorithm = iota
	// Minimax expects every opponent to minimise the evaluation.
	Minimax
	// Expectimax expects every opponent to pick uniformly at random.
	Expectimax
)

var algorithmNames = []string{AlphaBeta: "alphabeta", Minimax: "minimax", Expectimax: "expectimax"}

// String returns the algorithm's name, in lower case.
func (a Algorithm) String() string { return algorithmNames[a] }

// Set takes a name in any letter case, which makes an Algorithm a [flag.Value].
func (a *Algorithm) Set(name string) error {
	i := slices.Index(algorithmNames, strings.ReplaceAll(strings.ToLower(name), "-", ""))
	if i < 0 {
		return errors.New("not minimax, alphabeta or expectimax")
	}
	*a = Algorithm(i)
	return nil
}
