package cmd

import (
	"net/http"
	"strings"
	"testing"
	"time"
)

var requestJobs = []job{
	anyRequest(""),
	anyRequest("api/status"),
	anyRequest("api/standings"),
	{"GET /api/entrant", request("games36", "api/entrant?name=max2"), request("games99000", "api/entrant?name=bot7")},
	anyRequest("api/wins"),
	anyRequest("api/faults"),
	anyRequest("api/maps"),
	{"GET /api/games", request("games36", "api/games?bot=max2&result=losses"), request("games99000", "api/games?bot=bot7&result=losses")},
	{"GET /game/ID", request("games36", "game/ID"), request("games1200", "game/ID")},
	{"GET /api/games/ID/replay", request("games36", "api/games/ID/replay"), request("games1200", "api/games/ID/replay")},
	{"GET /api/games/ID/analysis", request("games36", "api/games/ID/analysis"), nil},
}

func anyRequest(path string) job {
	return job{"GET /" + path, request("games36", path), request("games99000", path)}
}

// request times a new server's first answer, as its next would come from a cache. ID stands for
// the same game in each release.
func request(folder, path string) task {
	return func(b *testing.B, r *release) func() cost {
		r.make(b, folder)
		id := r.shell(b, `grep -o '"id":"[^"]*' `+folder+`/games.jsonl | sort | head -1 | cut -d '"' -f 4`)
		return func() cost {
			site := r.serve(b, folder)
			defer site.kill()
			page := openPage{site: site.url, client: &http.Client{Transport: new(http.Transport)}, times: new(requestTimes)}
			defer page.client.CloseIdleConnections()
			began := time.Now()
			if err := page.get(strings.ReplaceAll(path, "ID", id), nil); err != nil {
				b.Fatal(err)
			}
			return cost{wall: time.Since(began)}
		}
	}
}

func (r *release) serve(b *testing.B, args ...string) *website {
	return startServing(b, r.command(b, "planetwars", append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...))
}
