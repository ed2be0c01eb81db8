package rating

// A Record counts one bot's games.
type Record struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Games returns the number of games.
func (r Record) Games() int { return r.Wins + r.Draws + r.Losses }

// Score returns the share of the points taken, with a draw as half a win. It
// is 0 without games.
func (r Record) Score() float64 {
	return float64(2*r.Wins+r.Draws) / float64(2*max(r.Games(), 1))
}

// Add counts a game in which the bot took 0, 1 or 2 half points.
func (r *Record) Add(halfPoints int) {
	switch halfPoints {
	case 0:
		r.Losses++
	case 1:
		r.Draws++
	default:
		r.Wins++
	}
}
