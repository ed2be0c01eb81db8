package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A point is a place in the maze, in half cells, because a scared ghost moves
// half a cell at a time. y grows upwards.
type point struct{ x, y int }

const cell = 2

func (p point) plus(d point, steps int) point { return point{p.x + d.x*steps, p.y + d.y*steps} }

// distance is the Manhattan distance, in cells.
func (p point) distance(q point) float64 {
	return float64(max(p.x-q.x, q.x-p.x)+max(p.y-q.y, q.y-p.y)) / cell
}

func (p point) betweenCells() bool { return p.x%cell != 0 || p.y%cell != 0 }

func (p point) nearestCell() point { return point{(p.x + 1) / cell * cell, (p.y + 1) / cell * cell} }

// A maze is the part of a game that does not change.
type maze struct {
	width, height int // They are in cells.
	open          map[point]bool
	start         state
}

// parseMaze reads rows of "%" (wall), "." (food), "o" (capsule), "P" (Pac-Man),
// "G" (ghost) and spaces. All that lies outside the rows is wall.
func parseMaze(text string) (*maze, error) {
	rows := strings.Split(strings.TrimRight(strings.ReplaceAll(text, "\r", ""), "\n"), "\n")
	m := &maze{height: len(rows), open: map[point]bool{}}
	s, pacmen := &m.start, 0
	for row, line := range rows {
		m.width = max(m.width, len(line))
		for column, symbol := range line {
			p := point{cell * column, cell * (m.height - 1 - row)}
			switch m.open[p] = symbol != '%'; symbol {
			case '%', ' ':
			case '.':
				s.food = append(s.food, p)
			case 'o':
				s.capsules = append(s.capsules, p)
			case 'G':
				s.ghosts = append(s.ghosts, ghost{at: p})
			case 'P':
				s.pacman = p
				pacmen++
			default:
				return nil, fmt.Errorf("line %d: %q is none of %% . o P G and space", row+1, symbol)
			}
		}
	}
	if pacmen != 1 || len(s.food) == 0 {
		return nil, errors.New("a maze needs exactly one P and some food")
	}
	slices.SortFunc(s.ghosts, func(a, b ghost) int { return (a.at.x-b.at.x)*cell*m.height + a.at.y - b.at.y })
	return m, nil
}

// draw returns a state in the maze's own symbols, with "g" for a scared ghost.
func (m *maze) draw(s *state) string {
	symbols := map[point]rune{}
	for _, p := range s.food {
		symbols[p] = '.'
	}
	for _, p := range s.capsules {
		symbols[p] = 'o'
	}
	symbols[s.pacman] = 'P'
	for _, g := range s.ghosts {
		if symbols[g.at.nearestCell()] = 'G'; g.scared > 0 {
			symbols[g.at.nearestCell()] = 'g'
		}
	}
	var b strings.Builder
	for y := m.height - 1; y >= 0; y-- {
		for x := range m.width {
			switch p := (point{cell * x, cell * y}); {
			case !m.open[p]:
				b.WriteByte('%')
			case symbols[p] != 0:
				b.WriteRune(symbols[p])
			default:
				b.WriteByte(' ')
			}
		}
		b.WriteByte('\n')
	}
	return b.String()
}
