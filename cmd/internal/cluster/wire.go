package cluster

import (
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Each second a runner calls the roll, and every worker answers with which of
// the run's bots it has. That is how workers find runs, and how a runner knows
// what is missing. A runner calls early when it has a new bot, or a worker asks
// it to. Every release must keep the subject and the versions.
const (
	rollCallSubject = "planetwars.roll-call"
	rollCallPeriod  = time.Second
	absentCalls     = 5
	absentAfter     = absentCalls * rollCallPeriod
)

const (
	// ackWait is how long a silent worker keeps a game. A live one signals
	// progress five times in that span.
	ackWait = 10 * time.Second
	// maxAttempts is how many failures, or deaths of its worker, make a game
	// unplayable.
	maxAttempts = 4
)

type versions struct {
	Wire  int `json:"wire"`
	Rules int `json:"rules"`
}

var ourVersions = versions{Wire: 5, Rules: engine.RulesVersion}

type rollCall struct {
	Versions versions `json:"versions"`
	Run      queue    `json:"run"`
	Digests  []string `json:"digests"`
	Shared   []string `json:"shared,omitempty"` // These are the digests of more bots, which a worker may fetch.
	Room     int64    `json:"room"`             // See [layout].
	Sandbox  bool     `json:"sandbox"`          // The run requires it.
	Over     bool     `json:"over"`
}

type answer struct {
	Versions versions `json:"versions"`
	Worker   string   `json:"worker"`
	Digests  []string `json:"digests"` // These are those of the call that it has.
	Sandbox  bool     `json:"sandbox"`

	// Older workers leave these out.
	Slots    int               `json:"slots"` // It plays so many games at a time.
	Fetches  bool              `json:"fetches,omitempty"`
	Refusals map[string]string `json:"refusals,omitempty"` // It says why it cannot play bots that it has fetched, by digest.
}

// The reply to a chunkRequest has the bytes of a bot's parcel from the offset on, and
// none at its end. It lacks an editionHeader if the runner does not give out the bot.
type chunkRequest struct {
	Digest string `json:"digest"`
	Offset int64  `json:"offset"`
}

type wireJob struct {
	ID      string       `json:"id"`
	MapName string       `json:"map_name"`
	Map     string       `json:"map"`
	Names   [2]string    `json:"names"`
	Digests [2]string    `json:"digests"`
	Rules   replay.Rules `json:"rules"`
	Seed    uint64       `json:"seed"`

	// Params are only numbers, so a job still cannot say what a worker runs.
	Params [2]referee.Params `json:"params"`
}

// The kinds of message in a run, each with a subject of its own.
//
// Jobs and results are stored. The server also delivers a job again after an
// outage or a worker's pause, so its count of deliveries says nothing about the
// game. The runner counts attempts instead, from claims and releases, which are
// not stored: losing one costs at most an extra game.
const (
	jobs         = "jobs"          // The body is a wireJob.
	results      = "results"       // The body is a replay in gzip.
	claims       = "notes.claim"   // It asks whether to play a game, and the reply is a JSON boolean.
	releases     = "notes.release" // It ends a claim without a result. The body is the cause, if the game failed.
	callRequests = "notes.call"    // It asks for a roll call, as the worker has news.
	notes        = "notes.*"       // One subscription to all keeps them in order.
	fetches      = "fetch"         // The body is a chunkRequest.
)

// The headers of a message.
const (
	gameHeader    = "Game"
	workerHeader  = "Worker"
	objectHeader  = "Object"  // The body is in the object store, under this name.
	editionHeader = "Edition" // Chunks fit together only if they agree in it.
)
