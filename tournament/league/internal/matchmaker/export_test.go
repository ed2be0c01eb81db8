package matchmaker

const (
	MinMeetings = minMeetings
	MaxMeetings = maxMeetings
	MinLink     = minLink
)
