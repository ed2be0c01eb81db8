package cluster

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
)

// play returns the compressed replay of an encoded job.
func (s *session) play(ctx context.Context, body []byte) ([]byte, error) {
	job, err := s.decodeJob(body)
	if err != nil {
		return nil, err
	}
	played, err := tournament.Local{}.Execute(ctx, job)
	if err != nil {
		return nil, err
	}
	return played.Compressed()
}

// decodeJob returns a job with the worker's own bots in it.
func (s *session) decodeJob(body []byte) (tournament.Job, error) {
	var sent wireJob
	if err := json.Unmarshal(body, &sent); err != nil {
		return tournament.Job{}, fmt.Errorf("reading the job: %w", err)
	}
	job := tournament.Job{ID: sent.ID, Rules: sent.Rules, Seed: sent.Seed}
	for seat, digest := range sent.Digests {
		player, err := s.playerFor(sent, seat)
		if err != nil {
			return tournament.Job{}, err
		}
		job.Bots[seat] = tournament.Bot{Player: player, Digest: digest}
	}
	start, err := protocol.Parse([]byte(sent.Map))
	if err != nil {
		return tournament.Job{}, fmt.Errorf("reading the job's map: %w", err)
	}
	job.Map.Name = sent.MapName
	job.Map.Start = start
	return job, nil
}

func (s *session) playerFor(sent wireJob, seat int) (referee.Player, error) {
	player, found := s.find(sent.Digests[seat])
	if !found {
		return referee.Player{}, errLacksBot
	}
	player.Name = sent.Names[seat]
	if len(sent.Params[seat]) == 0 {
		player.Params = nil // Any that it has are for another run.
		return player, nil
	}
	return player.With(sent.Params[seat])
}
