package matchmaker

import "slices"

// minLink is how many meetings must join any part of the field to the rest.
const minLink = 8

// missingLink returns a meeting across a gap that too few meetings span, or nils. A
// strength's variance cannot show such a gap, as each side may be sure of itself.
//
// It grows a group from one player, always by the outsider who has the most
// meetings with it. If each of them brings minLink meetings, then so many cross every
// division of the field.
func missingLink(field []*player) (a, b *player) {
	if slices.ContainsFunc(field, func(p *player) bool { return p.outstanding > 0 }) {
		return nil, nil // Those meetings may be the link.
	}
	ties := make([]int, field[len(field)-1].id+1) // These count the meetings with the group, by ID.
	outsiders := slices.Clone(field)
	var group []*player
	for len(outsiders) > 0 {
		next := slices.MaxFunc(outsiders, func(p, q *player) int { return ties[p.id] - ties[q.id] })
		if ties[next.id] < minLink {
			if partner := leastMet(next, group); partner != nil {
				return next, partner
			}
		}
		group = append(group, next)
		at := slices.Index(outsiders, next)
		outsiders = slices.Delete(outsiders, at, at+1)
		for _, u := range next.matchUps {
			if u.opponent.present {
				ties[u.opponent.id] += u.meetings()
			}
		}
	}
	return nil, nil
}

// leastMet returns the member of a group whom p has met least, or nil if all those
// match-ups are spent.
func leastMet(p *player, group []*player) *player {
	var least matchUp
	for _, member := range group {
		u := p.against(member)
		if !u.spent() && (least.opponent == nil || u.meetings() < least.meetings()) {
			least = u
		}
	}
	return least.opponent
}
