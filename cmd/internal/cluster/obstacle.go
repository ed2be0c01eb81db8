package cluster

import (
	"fmt"
	"slices"
	"strings"
)

const fetchAdvice = "start one with planetwars worker --fetch-bots --sandbox"

// obstacle says why no worker can play two bots, or "" if one can.
func (r *roster) obstacle(bots [2]entrant) string {
	fit, flaws := r.present()
	hasBoth := func(w presence) bool { return w.has[bots[0].digest] && w.has[bots[1].digest] }
	mayGetBoth := func(w presence) bool { return w.mayGet(bots[0]) && w.mayGet(bots[1]) }
	switch {
	case slices.ContainsFunc(fit, hasBoth):
		return ""
	case slices.ContainsFunc(fit, mayGetBoth):
		return "workers are fetching and building bots"
	case len(fit) > 0:
		return explainLack(fit, bots)
	case len(flaws) > 0 && r.share:
		return strings.Join(flaws, "; ") + "; " + fetchAdvice
	case len(flaws) > 0:
		return strings.Join(flaws, "; ")
	case r.share:
		return "there is no worker; " + fetchAdvice
	}
	return "there is no worker; start one with planetwars worker"
}

// refusal gives a cause if one of two bots has been fetched in vain, and no worker that
// is present will come to have it.
func (r *roster) refusal(bots [2]entrant) string {
	fit, _ := r.present()
	for _, b := range bots {
		hopeless := !slices.ContainsFunc(fit, func(w presence) bool { return w.mayGet(b) })
		if refusal := refusalOf(fit, b); hopeless && refusal != "" {
			return refusal
		}
	}
	return ""
}

// mayGet reports whether the worker has a bot, or is going to fetch it.
func (w presence) mayGet(b entrant) bool {
	_, refused := w.Refusals[b.digest]
	return w.has[b.digest] || w.Fetches && b.parcel != nil && !refused
}

// explainLack is for fit workers of which none will come to have both bots.
func explainLack(workers []presence, bots [2]entrant) string {
	for _, b := range bots {
		if !slices.ContainsFunc(workers, func(w presence) bool { return w.mayGet(b) }) {
			return explainMissing(workers, b)
		}
	}
	both := fmt.Sprintf("no one worker has both %q and %q", min(bots[0].name, bots[1].name), max(bots[0].name, bots[1].name))
	for _, b := range bots {
		if refusal := refusalOf(workers, b); refusal != "" {
			return both + "; " + refusal
		}
	}
	if bots[0].parcel != nil || bots[1].parcel != nil {
		return both + "; " + fetchAdvice
	}
	return both
}

func explainMissing(workers []presence, b entrant) string {
	if refusal := refusalOf(workers, b); refusal != "" {
		return refusal
	}
	if b.parcel != nil {
		return "no worker fetches this run's bots; " + fetchAdvice
	}
	return fmt.Sprintf("no worker has the bot %q (%.40s); give a worker the same name and arguments "+
		"and an exact copy of the bot's folder, or the same release", b.name, b.digest)
}

// refusalOf returns "" if no worker has fetched the bot in vain.
func refusalOf(workers []presence, b entrant) string {
	for _, w := range workers {
		if cause, refused := w.Refusals[b.digest]; refused {
			return fmt.Sprintf("worker %s cannot play the bot %q: %s", w.Worker, b.name, cause)
		}
	}
	return ""
}
