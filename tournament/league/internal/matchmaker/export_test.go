package matchmaker

const (
	MinPairs = minPairs
	MaxPairs = maxPairs
	MinLink  = minLink
)
