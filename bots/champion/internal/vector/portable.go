package vector

func subtractPortable(s, other Series) {
	for i := range s {
		s[i] -= other[i]
	}
}

func setSteppedPortable(s, base Series, steps []Step) {
	copy(s, base[:len(s)])
	for _, step := range steps {
		later := s[min(step.From, len(s)):]
		for i := range later {
			later[i] += step.Amount
		}
	}
}

func setSumPortable(s, base Series, t *Table, rows []int, delays []uint16) {
	copy(s, base[:len(s)])
	for _, row := range rows {
		later := s[min(int(delays[row]), len(s)):]
		for i, n := range t.Row(row)[:len(later)] {
			later[i] += n
		}
	}
}

func firstNegativePortable(s Series, from, sign, offset, slope int) int {
	for i := from; i < len(s); i++ {
		if sign*s[i]+offset+slope*i < 0 {
			return i
		}
	}
	return len(s)
}
