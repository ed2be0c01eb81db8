package course

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// SetRoster makes a roster the folder's. A student who was on an earlier one stays the same
// entrant, and keeps whatever the new one does not say.
func (l *Ledger) SetRoster(r Roster) {
	earlier := where(l.Identities, func(x *identity) bool { return x.Row != nil })
	ids, aliases := map[string]bool{}, map[string]bool{}
	for _, row := range r.rows {
		for _, id := range row.ids() {
			ids[caseless(id)] = true
		}
		aliases[caseless(row.Alias)] = true
	}
	paired := pairRows(r.rows, earlier, ids)
	for _, x := range earlier {
		if x.Row.Place = 0; !x.Joined {
			x.PartOf = ""
		}
		if aliases[caseless(x.Row.Alias)] { // It is given again, to them or to another.
			x.Row.Alias = ""
		}
	}
	teams := map[string]*identity{}
	for _, x := range l.Identities {
		teams[caseless(x.Team)] = x
	}
	for i, row := range r.rows {
		x := paired[i]
		if x == nil {
			x = l.add(new(identity))
		} else {
			row.inherit(x.Row, r.hasGroups, ids)
		}
		row.Place = i + 1
		x.Row, x.PartOf, x.Joined = &row, "", false
		if group := caseless(row.Group); group != "" {
			if teams[group] == nil {
				teams[group] = l.add(&identity{Team: row.Group})
			}
			x.PartOf, teams[group].PartOf, teams[group].Joined = teams[group].ID, "", false
		}
	}
	l.resolve()
}

// inherit fills a row from the student's earlier one. inUse has the ids of the new roster.
func (r *Row) inherit(earlier *Row, hasGroups bool, inUse map[string]bool) {
	r.Name, r.Alias = cmp.Or(r.Name, earlier.Name), cmp.Or(r.Alias, earlier.Alias)
	if !hasGroups {
		r.Group = earlier.Group
	}
	own := r.ids()
	keep := func(id *string, old string) {
		if *id == "" && (!inUse[caseless(old)] || slices.Contains(own, old)) {
			*id = old
		}
	}
	keep(&r.ID, earlier.ID)
	keep(&r.Login, earlier.Login)
	keep(&r.CanvasID, earlier.CanvasID)
	keep(&r.Number, earlier.Number)
	keep(&r.Email, earlier.Email)
	keep(&r.Username, earlier.Username)
	r.Others = slices.Clone(r.Others)
	for _, id := range earlier.ids() {
		if !inUse[caseless(id)] && !slices.Contains(r.ids(), id) {
			r.Others = append(r.Others, id)
		}
	}
}

// pairRows returns, for each row, the earlier one that is surely the same student's, or nil.
func pairRows(rows []Row, earlier []*identity, inUse map[string]bool) []*identity {
	x := newIndex(nil)
	for _, r := range earlier {
		x.addRow(r)
	}
	byID := func(r *Row) (found []*identity) {
		for _, id := range r.ids() {
			// A bare number may be a place in a list, and then needs the name too.
			isTelling := id == r.CanvasID || strings.Trim(id, "0123456789") != ""
			found = append(found, where(x.byID[caseless(id)], func(old *identity) bool {
				return r.Name == "" || x.agreesInName(old, r.Name) || isTelling && x.byName[fold(r.Name)] == nil
			})...)
		}
		return found
	}
	byName := func(r *Row) []*identity {
		return where(x.byName[fold(r.Name)], func(old *identity) bool {
			// Two numbers of one form are two students', unless the list has been numbered anew.
			isAnother := differ(r.Number, old.Row.Number) && form(r.Number) == form(old.Row.Number) && !inUse[caseless(old.Row.Number)]
			return !isAnother && !differ(r.CanvasID, old.Row.CanvasID) && !differ(r.Email, old.Row.Email)
		})
	}
	paired, used := make([]*identity, len(rows)), map[*identity]bool{}
	for _, find := range []func(*Row) []*identity{byID, byName} {
		found, claims := make([][]*identity, len(rows)), map[*identity]int{}
		for i := range rows {
			if paired[i] == nil {
				found[i] = distinct(where(find(&rows[i]), func(old *identity) bool { return !used[old] }))
			}
			for _, old := range found[i] {
				claims[old]++
			}
		}
		for i, candidates := range found {
			if old := only(candidates); old != nil && claims[old] == 1 {
				paired[i], used[old] = old, true
			}
		}
	}
	for i := range rows { // Namesakes who have nothing else are told apart by their order.
		for _, old := range byName(&rows[i]) {
			if paired[i] == nil && !used[old] && rows[i].ids() == nil && old.Row.ids() == nil {
				paired[i], used[old] = old, true
			}
		}
	}
	return paired
}

// form returns an id with all its digits the same.
func form(id string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return '0'
		}
		return r
	}, caseless(id))
}

func differ(a, b string) bool { return a != "" && b != "" && caseless(a) != caseless(b) }

func distinct(identities []*identity) (each []*identity) {
	for _, x := range identities {
		if !slices.Contains(each, x) {
			each = append(each, x)
		}
	}
	return each
}
