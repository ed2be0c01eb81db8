package analysis

// A Kind is a sort of mistake. The values are part of the JSON.
type Kind string

// The kinds of mistake.
const (
	Forfeit       Kind = "forfeit"
	Abandoned     Kind = "abandoned"
	Undefended    Kind = "undefended"
	Exposed       Kind = "exposed"
	TooFew        Kind = "too_few"
	Overreach     Kind = "overreach"
	DearNeutral   Kind = "dear_neutral"
	MissedCapture Kind = "missed_capture"
	Misplaced     Kind = "misplaced"
)

// meanings tell people what each kind is.
var meanings = map[Kind]string{
	Forfeit:       "Forfeited",
	Abandoned:     "Sent ships away from a planet under attack",
	Undefended:    "Did not rescue a planet under attack",
	Exposed:       "Left a planet open to attack",
	TooFew:        "Attacked with too few ships",
	Overreach:     "Went for a planet that the enemy could deny it",
	DearNeutral:   "Paid too much for a neutral",
	MissedCapture: "Missed a capture",
	Misplaced:     "Had its ships in the wrong place",
}
