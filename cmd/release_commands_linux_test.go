package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// releaseInputs has the script with which a release makes each input, when a job first names it.
var releaseInputs = map[string]string{
	"game.json":  `playgame 72 maxminmax2 leaderattack --replay game.json`,
	"game.txt":   `playgame 72 1000 200 /dev/null maxminmax2 leaderattack >game.txt`,
	"tree.txt":   `printf 'P 0 0 1 9 1\nP 5 0 2 1 1\ngo\n' | PLANETWARS_EXPLAIN=1 planetwars bot leaderattack 2>tree.txt`,
	"long.json":  `playgame wide.txt prospector prospector --turns 2000 --replay long.json`,
	"long.txt":   `playgame wide.txt 1000 2000 /dev/null prospector prospector >long.txt`,
	"states.txt": `planetwars replay input long.json --player 1 >states.txt`,
	"turns.txt":  `planetwars replay input game.json --player 1 >turns.txt`,

	"games36":    `planetwars tournament --in-process --maps 1-3 --out games36`,
	"games1200":  `planetwars tournament --in-process --out games1200`,
	"games99000": `set --; for i in $(seq 100); do set -- "$@" "bot$i=random"; done; planetwars tournament --in-process --replays none --turns 2 --maps 1-10 --out games99000 "$@"`,

	"class":    `mkdir class; for i in $(seq 60); do echo "while 1: input() == 'go' and print('go', flush=True)  # $i" >class/s$i.py; done`,
	"league4":  `planetwars league init league4; planetwars league add league4 s1=rage s2=dual bully max2`,
	"league60": `planetwars league init league60 --turns 2; planetwars league add league60 $(seq -f s%g=random 60); planetwars league run league60 --in-process --replays none --games 20000`,

	"js":   `planetwars new js --lang javascript`,
	"js2":  `cp -r js js2; sed -i 's/"REACH", 9/"REACH", 12/' js2/main.js`,
	"java": `planetwars new java --lang java; planetwars ask java 1`,
	"py":   `planetwars new py --lang python`,
}

// wholeRuns are what a bot's author waits for, and are compared by their processor time. Two
// jobs only shorten the benchmark.
var wholeRuns = []job{
	{name: "200 games of the JavaScript starter", large: planetwars("tournament js basicbot --jobs 2")},
	{name: "200 games of the Java starter", large: planetwars("tournament java basicbot --jobs 2")},
	{name: "200 games of the Python starter", large: planetwars("tournament py basicbot --jobs 2")},
	{name: "`tournament`, with no arguments", large: planetwars("tournament")},
	{name: "`compare`, on the JavaScript starter", large: planetwars("compare js2 js --seed {n} --jobs 2")},
	{name: "`tune`, on the Python starter", large: tuneBriefly},
}

var commandJobs = []job{
	{"playgame", timed("playgame", "72 max2 basicbot"), timed("playgame", "wide.txt prospector prospector --turns 2000 --replay {n}.json")},
	{"tournament", planetwars("tournament --maps 1"), planetwars("tournament --in-process --maps 1-50")},
	{"compare", planetwars("compare max2 random --out c{n}"), planetwars("compare max2 maxminmax2 --in-process --max-games 400")},
	{"tune", tuneMax2(40), tuneMax2(800)},
	{"league init", planetwars("league init l{n}"), planetwars("league init l{n} --maps random:1000")},
	{"league add", after("planetwars league init l{n}", "league add l{n} max2"), after("planetwars league init l{n} --sandbox", "league add l{n} --bots-from class")},
	{"league run", onLeague("league4", "run", "--in-process --games 20"), onLeague("league60", "run", "--in-process --games 500")},
	{"league retire", onLeague("league4", "retire", "s1"), onLeague("league60", "retire", "s1")},
	{"league token", onLeague("league4", "token", "s1"), onLeague("league60", "token", "s1")},
	{"league deadline", onLeague("league4", "deadline", "2100-01-01T00:00:00Z"), onLeague("league60", "deadline", "2100-01-01T00:00:00Z")},
	{"league who", onLeague("league4", "who", ""), onLeague("league60", "who", "")},
	{"league join", onLeague("league4", "join", "s1 s2"), onLeague("league60", "join", "s1 s2")},
	{"league split", splitIn("league4"), splitIn("league60")},
	recent("league finals", onLeague("league4", "finals", "--out f{n} --in-process --games 36"), onLeague("league60", "finals", "--out f{n} --in-process --games 35400 --replays none")),
	recent("league reveal", revealIn("league4", 36), revealIn("league60", 35_400)),
	{"report", planetwars("report games36"), planetwars("report games99000")},
	recent("report --twins", nil, after("planetwars league init l{n} --sandbox; planetwars league add l{n} --bots-from class", "report l{n} --twins")),
	{"serve", serveUntilReady("games36"), serveUntilReady("games99000")},
	recent("publish", planetwars("publish games36 --out site{n}"), planetwars("publish games1200 --out site{n}")),
	{"export", planetwars("export games36"), planetwars("export games1200")},
	{"export --format parquet", planetwars("export games36 --format parquet"), planetwars("export games1200 --format parquet")},
	{"mend", planetwars("mend games36"), planetwars("mend games99000")},
	recent("appeal", voidIn("games36"), voidIn("games99000")),
	{"worker", onAWorker("1"), onAWorker("1-10")},
	{"show", planetwars("show game.json -o game.html"), planetwars("show long.json -o long.html")},
	{"show PLAYBACK", planetwars("show game.txt -o game.html"), planetwars("show long.txt -o long.html")},
	recent("present", planetwars("present games1200 -o show.html"), planetwars("present games99000 -o show.html")),
	{"analyze", planetwars("analyze game.json"), planetwars("analyze games36 --bot max2 --games 4")},
	{"new", planetwars("new n{n}"), nil},
	{"check", planetwars("check max2"), planetwars("check py")},
	{"ask", planetwars("ask max2 72"), planetwars("ask prospector long.json --turn 2000")},
	recent("play", playUntilReady(), playUntilReady("long.json", "--turn", "2000", "--player", "1")),
	recent("ask --explain", planetwars("ask leaderattack 72 --explain"), nil),
	recent("tree", planetwars("tree tree.txt"), nil),
	recent("debug", planetwars("debug py 72 -o input{n}.txt"), nil),
	{"test", planetwars("test max2"), planetwars("test py")},
	{"positions", planetwars("positions"), planetwars("positions --out p{n}")},
	{"submit", submitStarter, nil},
	{"replay input", planetwars("replay input game.json --player 1"), planetwars("replay input long.json --player 1")},
	{"replay state", planetwars("replay state game.json"), planetwars("replay state long.json")},
	recent("replay numbers", planetwars("replay numbers game.json"), planetwars("replay numbers long.json")),
	{"replay svg", planetwars("replay svg game.json"), planetwars("replay svg long.json")},
	{"replay verify", planetwars("replay verify games36"), planetwars("replay verify games1200")},
	{"simulate", python("start", 1), python("start", 256)},
	{"bots", planetwars("bots"), nil},
	{"bot", planetwars("bot prospector < turns.txt"), planetwars("bot prospector < states.txt")},
	{"maps generate", planetwars("maps generate"), planetwars("maps generate --count 1000 --out m{n}")},
	{"maps check", after("planetwars maps generate >small.txt", "maps check small.txt"), planetwars("maps check wide.txt")},
	{"maps show", planetwars("maps show 72"), planetwars("maps show wide.txt")},
	{"completion", planetwars("completion bash"), nil},
}

func TestTheReleaseBenchmarkHasEveryCommand(t *testing.T) {
	t.Parallel()
	listed := regexp.MustCompile(`(?m)^   ([a-z]+)  `)
	var check func(words ...string)
	check = func(words ...string) {
		_, below, isGroup := strings.Cut(output(t, command(t, "", "planetwars", append(words, "--help")...)), "\nCOMMANDS:")
		name := strings.Join(words, " ")
		if !isGroup && !slices.ContainsFunc(commandJobs, func(j job) bool { return j.name == name }) {
			t.Errorf("commandJobs lacks %q", name)
		}
		for _, match := range listed.FindAllStringSubmatch(below, -1) {
			check(append(words, match[1])...)
		}
	}
	check()
}

// timed runs a program on arguments, which may end with "< FILE".
func timed(program, line string) task {
	return func(b *testing.B, r *release) func() cost {
		args, input, hasInput := strings.Cut(line, " < ")
		r.command(b, program, line) // This makes the inputs.
		return func() cost {
			defer func() { r.serial++ }()
			cmd := r.command(b, program, strings.Fields(args)...)
			if hasInput {
				file, err := os.Open(filepath.Join(r.dir, input))
				if err != nil {
					b.Fatal(err)
				}
				defer file.Close()
				cmd.Stdin = file
			}
			return measure(b, cmd)
		}
	}
}

func planetwars(line string) task { return timed("planetwars", line) }

// has reports whether a release knows a command, and any flag after it.
func (r *release) has(b *testing.B, words ...string) bool {
	return r.command(b, "planetwars", append(words, "--help")...).Run() == nil
}

// recent returns a job that is named after a command which a release may lack.
func recent(command string, small, large task) job {
	ifKnown := func(t task) task {
		if t == nil {
			return nil
		}
		return func(b *testing.B, r *release) func() cost {
			if !r.has(b, strings.Fields(command)...) {
				return nil
			}
			return t(b, r)
		}
	}
	return job{command, ifKnown(small), ifKnown(large)}
}

// after runs a script, which is not timed, before each round of planetwars.
func after(script, line string) task {
	return func(b *testing.B, r *release) func() cost {
		if !r.has(b, strings.Fields(line)[:2]...) {
			return nil
		}
		r.command(b, "sh", script)
		round := planetwars(line)(b, r)
		return func() cost {
			r.shell(b, script)
			return round()
		}
	}
}

// onLeague works on a new copy of a league in each round.
func onLeague(league, verb, args string) task {
	return after("cp -r "+league+" l{n}", "league "+verb+" l{n} "+args)
}

func splitIn(league string) task {
	return after("cp -r "+league+" l{n}; planetwars league join l{n} s1 s2", "league split l{n} s2")
}

func revealIn(league string, games int) task {
	return after(fmt.Sprintf("planetwars league finals %s --out f{n} --hide --in-process --replays none --games %d", league, games), "league reveal f{n}")
}

// voidIn voids a folder's first game, in a new copy in each round.
func voidIn(folder string) task {
	return func(b *testing.B, r *release) func() cost {
		id := r.shell(b, "cd "+folder+" && head -c 23 games.jsonl | tail -c 16")
		round := planetwars("appeal a{n} "+id+" --void test")(b, r)
		return func() cost {
			r.shell(b, "cp -r "+folder+" a{n}")
			return round()
		}
	}
}

func tuneMax2(games int) task {
	return func(b *testing.B, r *release) func() cost {
		return func() cost {
			return measure(b, r.command(b, "planetwars", "tune", "max2 --dist-factor {F}", "--param", "F=5:1:20", "--in-process", "--games", strconv.Itoa(games)))
		}
	}
}

// tuneBriefly plays a sixteenth of the games that the release would by default.
func tuneBriefly(b *testing.B, r *release) func() cost {
	games, err := strconv.Atoi(r.shell(b, `planetwars tune --help | sed -n 's/^ *--games .*(default: \([0-9]*\).*/\1/p'`))
	if err != nil {
		b.Fatal(err)
	}
	return planetwars(fmt.Sprint("tune py --param RESERVE=10:0:50 --param REACH=9:3:30 --jobs 2 --games ", games/32*2))(b, r)
}

// onAWorker times a tournament that one worker plays.
func onAWorker(maps string) task {
	return func(b *testing.B, r *release) func() cost {
		address := newSite(b, server.Options{JetStream: true}).url()
		worker, said := r.command(b, "planetwars", "worker", "--in-process", "--nats", address), new(sharedText)
		worker.Stdout, worker.Stderr = said, said
		start(b, worker)
		b.Cleanup(func() { _ = worker.Wait() })
		eventually(b, "the worker is ready", func() bool { return strings.Contains(said.String(), "is ready") })
		round := planetwars("tournament --maps "+maps+" --nats "+address)(b, r)
		return func() cost { return cost{wall: round().wall} }
	}
}

func serveUntilReady(folder string) task {
	return func(b *testing.B, r *release) func() cost {
		r.make(b, folder)
		return func() cost {
			began := time.Now()
			defer r.serve(b, folder).kill()
			return cost{wall: time.Since(began)}
		}
	}
}

func playUntilReady(args ...string) task {
	return func(b *testing.B, r *release) func() cost {
		return func() cost {
			cmd := withoutBrowser(r.command(b, "planetwars", append([]string{"play"}, args...)...))
			began := time.Now()
			defer startServing(b, cmd).kill()
			return cost{wall: time.Since(began)}
		}
	}
}

// submitStarter waits for the verdict on the Python starter, on a new website in each round.
func submitStarter(b *testing.B, r *release) func() cost {
	r.make(b, "py")
	return func() cost {
		defer func() { r.serial++ }()
		token := r.shell(b, "planetwars league init l{n} --sandbox >&2; planetwars league token l{n} ann")
		site := r.serve(b, "l{n}", "--uploads")
		defer site.kill()
		cmd := r.command(b, "planetwars", "submit", site.url, "py")
		cmd.Env = append(cmd.Env, "PLANETWARS_TOKEN="+token)
		return cost{wall: measure(b, cmd).wall}
	}
}
