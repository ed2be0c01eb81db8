package main

import (
	"context"
	"fmt"
	"io"

	"github.com/planetwars/planetwars/bots/search/trace"
	"github.com/planetwars/planetwars/engine/note"
)

var moveNames = map[move]string{{0, 1}: "goes north", {0, -1}: "goes south", {1, 0}: "goes east", {-1, 0}: "goes west", {}: "stops"}

// writeTree writes the search for Pac-Man's first move as a note, which "planetwars tree" shows.
func (p *player) writeTree(w io.Writer) error {
	picture := func(s *state) string { return fmt.Sprintf("%sscore %d", p.maze.draw(s), s.score) }
	describe := func(_ *state, agent int, d move, to *state) note.Node {
		n := note.Node{Label: "Pac-Man " + moveNames[d], Picture: picture(to)}
		if agent != pacman {
			n.Label = fmt.Sprintf("ghost %d %s", agent, moveNames[d])
		}
		if to.caught {
			n.Label += ", and he is caught"
		}
		return n
	}
	_, tree, err := trace.Search(context.Background(), &p.searcher, &p.maze.start, p.plies, describe)
	if err != nil {
		return err
	}
	tree.Picture = picture(&p.maze.start)
	return note.Write(w, note.Note{Tree: tree})
}
