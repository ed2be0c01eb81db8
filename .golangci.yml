version: "2"

run:
  build-tags: [browsers]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    # Imports run one way; docs/architecture.md draws them.
    depguard:
      rules:
        engine:
          files: ["**/engine/**", "!$test"]
          deny:
            - {pkg: github.com/planetwars/planetwars/bots, desc: &engine "The engine does no I/O, and imports nothing above it."}
            - {pkg: github.com/planetwars/planetwars/maps, desc: *engine}
            - {pkg: github.com/planetwars/planetwars/tournament, desc: *engine}
            - {pkg: github.com/planetwars/planetwars/cmd, desc: *engine}
            - {pkg: os/exec, desc: *engine}
            - {pkg: net, desc: *engine}
        maps:
          files: ["**/maps/**", "!$test"]
          deny:
            - {pkg: github.com/planetwars/planetwars/bots, desc: &maps "Maps need only the engine."}
            - {pkg: github.com/planetwars/planetwars/tournament, desc: *maps}
            - {pkg: github.com/planetwars/planetwars/cmd, desc: *maps}
        bots:
          files: ["**/bots/**", "!**/bots/search/pacman/**", "!**/bots/champion/internal/train/**", "!$test"]
          deny:
            - {pkg: github.com/planetwars/planetwars/maps, desc: &bots "Bots need only the engine."}
            - {pkg: github.com/planetwars/planetwars/tournament, desc: *bots}
            - {pkg: github.com/planetwars/planetwars/cmd, desc: *bots}
        search:
          files: ["**/bots/search/*.go", "!$test"]
          deny:
            - {pkg: github.com/planetwars/planetwars, desc: "The search library knows no game."}
        tournament:
          files: ["**/tournament/**", "!$test"]
          deny:
            - {pkg: github.com/planetwars/planetwars/bots, desc: &tournament "A tournament is given its bots."}
            - {pkg: github.com/planetwars/planetwars/cmd, desc: *tournament}
        schedules:
          files: ["**/tournament/**", "!**/tournament/league/**", "!**/tournament/tune/**", "!$test"]
          deny:
            - {pkg: github.com/planetwars/planetwars/maps$, desc: &schedules "Only a league and a tuning make maps, and nothing below builds on them."}
            - {pkg: github.com/planetwars/planetwars/tournament/league, desc: *schedules}
            - {pkg: github.com/planetwars/planetwars/tournament/tune, desc: *schedules}
        store:
          files: ["**/tournament/internal/store/**", "**/tournament/rundir/**", "!$test"]
          deny:
            - {pkg: github.com/planetwars/planetwars/tournament$, desc: &store "A folder knows no schedule."}
            - {pkg: github.com/planetwars/planetwars/tournament/internal/loop, desc: *store}
        program:
          files: ["**/tournament/program/**", "!$test"]
          deny:
            - {pkg: github.com/planetwars/planetwars/tournament$, desc: &program "A bot on disk knows no tournament."}
            - {pkg: github.com/planetwars/planetwars/tournament/internal/store, desc: *program}
        flags:
          files: ["$all", "!**/cmd/planetwars/*.go", "!**/cmd/playgame/*.go", "!**/cmd/internal/cli/app/*.go", "!$test"]
          deny:
            - {pkg: github.com/urfave/cli, desc: &flags "Only the commands know the command-line library."}
            - {pkg: github.com/planetwars/planetwars/cmd/internal/cli/app, desc: *flags}
        cluster:
          files: ["$all", "!**/cluster/**", "!$test"]
          deny:
            - {pkg: github.com/nats-io, desc: "Only the package cluster speaks to NATS."}
    exhaustive:
      default-signifies-exhaustive: true
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable:
    - gofmt
