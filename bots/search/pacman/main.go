// Pacman is the worked example of package search: a second game, played by the
// same minimax, alpha-beta and expectimax, against ghosts that move at random.
// Its rules are those of UC Berkeley's CS188 projects.
//
//	go run ./bots/search/pacman -agent expectimax -eval better -watch
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"time"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/maps/textfile"
)

//go:embed mazes
var mazes embed.FS

var evaluations = map[string]func(*state) float64{"plain": plainEvaluation, "better": betterEvaluation}

const (
	maxDepth = 20
	maxMoves = 2000 // This ends a game in which Pac-Man only dithers.
)

type options struct {
	agent, eval, maze string
	depth, games      int
	seed              uint64
	watch, tree       bool
}

func main() {
	var o options
	flag.StringVar(&o.agent, "agent", "expectimax", "minimax, alphabeta or expectimax")
	flag.IntVar(&o.depth, "depth", 2, "moves of every agent to look ahead")
	flag.StringVar(&o.eval, "eval", "better", "plain or better")
	flag.StringVar(&o.maze, "maze", "small", "a maze `file`, or small, ambush or trap")
	flag.IntVar(&o.games, "games", 1, "games to play")
	flag.Uint64Var(&o.seed, "seed", 0, "seed for the ghosts")
	flag.BoolVar(&o.watch, "watch", false, "draw every move")
	flag.BoolVar(&o.tree, "tree", false, "only print the search for the first move, for planetwars tree")
	if flag.Parse(); flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(os.Stdout, o); err != nil {
		fmt.Fprintln(os.Stderr, "pacman:", err)
		os.Exit(2)
	}
}

func run(w io.Writer, o options) error {
	var algorithm search.Algorithm
	switch {
	case algorithm.Set(o.agent) != nil:
		return fmt.Errorf("the agent must be minimax, alphabeta or expectimax, not %q", o.agent)
	case evaluations[o.eval] == nil:
		return fmt.Errorf("the evaluation must be plain or better, not %q", o.eval)
	case o.depth < 1 || o.depth > maxDepth || o.games < 1:
		return fmt.Errorf("the depth must be 1 to %d, and the games 1 or more", maxDepth)
	}
	m, err := loadMaze(o.maze)
	if err != nil {
		return err
	}
	p := player{
		maze: m, plies: o.depth * m.Agents(), ghosts: rand.New(rand.NewPCG(o.seed, 0)),
		searcher: search.Searcher[state, move]{Game: m, Evaluate: evaluations[o.eval], Algorithm: algorithm},
	}
	if o.tree {
		return p.writeTree(w)
	}
	if o.watch {
		p.onMove = func(s *state) {
			fmt.Fprintf(w, "%sscore %d\n\n", m.draw(s), s.score)
			time.Sleep(100 * time.Millisecond)
		}
	}
	wins, total := 0, 0
	for range o.games {
		end, err := p.play()
		if err != nil {
			return err
		}
		if total += end.score; end.won() {
			wins++
		}
	}
	_, err = fmt.Fprintf(w, "won %d of %d, mean score %.0f, %d nodes searched\n", wins, o.games, float64(total)/float64(o.games), p.nodes)
	return err
}

func loadMaze(name string) (*maze, error) {
	text, err := os.ReadFile(name)
	if bundled, bundledErr := mazes.ReadFile("mazes/" + name + ".lay"); errors.Is(err, fs.ErrNotExist) && bundledErr == nil {
		text, err = bundled, nil
	}
	if err != nil {
		return nil, err
	}
	m, err := parseMaze(textfile.Decode(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

// A player plays games in one maze.
type player struct {
	maze     *maze
	searcher search.Searcher[state, move]
	plies    int
	ghosts   *rand.Rand
	onMove   func(*state)
	nodes    int
}

// play returns the last state of a game.
func (p *player) play() (*state, error) {
	s, agents := &p.maze.start, p.maze.Agents()
	for ply := 0; !s.over() && ply < maxMoves*agents; ply++ {
		agent, next := ply%agents, new(state)
		if agent == pacman {
			best, err := p.searcher.Search(context.Background(), s, p.plies)
			if err != nil {
				return nil, err
			}
			p.nodes += best.Nodes
			p.maze.Apply(next, s, agent, best.Move)
		} else {
			moves := p.maze.Moves(nil, s, agent)
			p.maze.Apply(next, s, agent, moves[p.ghosts.IntN(len(moves))])
		}
		if s = next; p.onMove != nil && (agent == agents-1 || s.over()) {
			p.onMove(s)
		}
	}
	return s, nil
}
