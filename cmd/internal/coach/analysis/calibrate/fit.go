package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/coach/analysis"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// logLoss is the mean surprise at the results; a coin's is 0.693.
func logLoss(m analysis.Model, samples []sample) (loss float64) {
	for _, s := range samples {
		chance, score := m.Chance(s.standing).Float(), s.score
		loss -= score*math.Log(chance) + (1-score)*math.Log(1-chance)
	}
	return loss / float64(len(samples))
}

// fit changes the model's numbers in ever smaller steps, for as long as the loss falls.
func fit(samples []sample) analysis.Model {
	m := analysis.Model{GrowthTurns: 32, StrayCost: 32, SpreadPercent: 256, HalfTurns: 128}
	least := logLoss(m, samples)
	for step := 32; step > 0; {
		improved := false
		for _, number := range []*int{&m.GrowthTurns, &m.StrayCost, &m.SpreadPercent, &m.HalfTurns} {
			for _, change := range []int{step, -step} {
				before := *number
				*number = max(1, before+change)
				if loss := logLoss(m, samples); loss < least {
					least, improved = loss, true
				} else {
					*number = before
				}
			}
		}
		if !improved {
			step /= 2
		}
	}
	return m
}

// A band is the positions in which the favourite's chance is in a range.
type band struct {
	fromPercent, toPercent int
	positions              int
	predictedSum, scoreSum float64
}

func bands(m analysis.Model, samples []sample) []band {
	var all []band
	edges := []int{50, 55, 60, 70, 80, 90, 95, 99, 100}
	for i := range edges[1:] {
		all = append(all, band{fromPercent: edges[i], toPercent: edges[i+1]})
	}
	for _, s := range samples {
		chance, score := m.Chance(s.standing).Float(), s.score
		if chance < 0.5 {
			chance, score = 1-chance, 1-score
		}
		for i := range all {
			if b := &all[i]; float64(b.fromPercent) <= 100*chance && 100*chance < float64(b.toPercent) {
				b.positions++
				b.predictedSum += chance
				b.scoreSum += score
			}
		}
	}
	return all
}

func calibrationTable(m analysis.Model, samples []sample) string {
	var b strings.Builder
	b.WriteString("| The favourite's chance | Positions | Its mean | What it then scored |\n|---|--:|--:|--:|\n")
	for _, band := range bands(m, samples) {
		percent := func(sum float64) float64 { return 100 * sum / float64(max(band.positions, 1)) }
		fmt.Fprintf(&b, "| %d%% to %d%% | %s | %.1f%% | %.1f%% |\n", band.fromPercent, band.toPercent, text.Number(band.positions), percent(band.predictedSum), percent(band.scoreSum))
	}
	return b.String()
}
