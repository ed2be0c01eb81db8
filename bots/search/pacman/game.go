package main

import (
	"math"
	"slices"
)

const (
	moveCost    = 1
	foodReward  = 10
	ghostReward = 200
	endReward   = 500 // It is won for the last food, and lost when caught.
	scareMoves  = 40
	touchCells  = 0.7
	pacman      = 0 // This is Pac-Man's agent, and the ghosts are 1 and up.
)

// A move is a direction of length 1, or the zero point to stop.
type move = point

var directions = []move{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}

type ghost struct {
	at      point
	heading move
	scared  int // It stays scared for so many more moves.
}

type state struct {
	pacman         point
	ghosts         []ghost
	food, capsules []point
	score          int
	caught         bool
}

func (s *state) won() bool  { return len(s.food) == 0 }
func (s *state) over() bool { return s.won() || s.caught }

// Agents, Moves and Apply make a maze a search.Game.

func (m *maze) Agents() int { return 1 + len(m.start.ghosts) }

func (m *maze) Moves(buf []move, s *state, agent int) []move {
	if s.over() {
		return buf
	}
	if agent == pacman {
		return append(m.appendOpen(buf, s.pacman, move{}), move{})
	}
	g := s.ghosts[agent-1]
	if g.at.betweenCells() {
		return append(buf, g.heading)
	}
	back := move{}.plus(g.heading, -1)
	if moves := m.appendOpen(buf, g.at, back); len(moves) > len(buf) {
		return moves
	}
	return append(buf, back) // It is in a dead end.
}

func (m *maze) appendOpen(buf []move, from point, except move) []move {
	for _, d := range directions {
		if d != except && m.open[from.plus(d, cell)] {
			buf = append(buf, d)
		}
	}
	return buf
}

func (m *maze) Apply(next, s *state, agent int, d move) {
	*next = state{
		pacman: s.pacman, score: s.score,
		ghosts:   append(next.ghosts[:0], s.ghosts...),
		food:     append(next.food[:0], s.food...),
		capsules: append(next.capsules[:0], s.capsules...),
	}
	if agent == pacman {
		next.movePacman(d)
	} else {
		next.ghosts[agent-1].move(d)
	}
	for i := range next.ghosts {
		switch g := &next.ghosts[i]; {
		case g.at.distance(next.pacman) > touchCells:
		case g.scared > 0:
			next.score += ghostReward
			*g = m.start.ghosts[i]
		case !next.won():
			next.score -= endReward
			next.caught = true
		}
	}
}

func (s *state) movePacman(d move) {
	s.pacman = s.pacman.plus(d, cell)
	s.score -= moveCost
	if i := slices.Index(s.food, s.pacman); i >= 0 {
		s.food = slices.Delete(s.food, i, i+1)
		if s.score += foodReward; s.won() {
			s.score += endReward
		}
	}
	if i := slices.Index(s.capsules, s.pacman); i >= 0 {
		s.capsules = slices.Delete(s.capsules, i, i+1)
		for i := range s.ghosts {
			s.ghosts[i].scared = scareMoves
		}
	}
}

func (g *ghost) move(d move) {
	g.heading = d
	if g.scared == 0 {
		g.at = g.at.plus(d, cell)
		return
	}
	g.at = g.at.plus(d, cell/2)
	if g.scared--; g.scared == 0 {
		g.at = g.at.nearestCell()
	}
}

func plainEvaluation(s *state) float64 { return float64(s.score) }

// betterEvaluation is also drawn to food and to scaring ghosts, and shy of them.
func betterEvaluation(s *state) float64 {
	const foodPull, ghostPush = 9, 10
	value, toFood, toGhost := float64(s.score), math.Inf(1), math.Inf(1)
	for _, f := range s.food {
		toFood = min(toFood, s.pacman.distance(f))
	}
	for _, g := range s.ghosts {
		toGhost = min(toGhost, s.pacman.distance(g.at))
		value += float64(g.scared)
	}
	if value += foodPull / toFood; toGhost > 0 {
		value -= ghostPush / toGhost
	}
	return value
}
