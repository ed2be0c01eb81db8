# This builds an archive of both commands for each system, and their checksums, in dist:
#
#     goreleaser release --snapshot --clean
version: 2
project_name: planetwars

env:
  - CGO_ENABLED=0 # The programs then need no library of the system.

builds:
  - &command
    id: planetwars
    main: ./cmd/planetwars
    binary: planetwars
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    hooks:
      post:
        - cmd: bash .ci/licences dist/licences_{{ .Os }}_{{ .Arch }}.txt
          env: ["GOOS={{ .Os }}", "GOARCH={{ .Arch }}"]
  - <<: *command
    id: playgame
    main: ./cmd/playgame
    binary: playgame
    hooks: {}

archives:
  - name_template: planetwars-v{{ .Version }}-{{ replace .Os "darwin" "macos" }}-{{ .Arch }}
    wrap_in_directory: true
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - docs
      - src: dist/licences_{{ .Os }}_{{ .Arch }}.txt
        dst: LIBRARY-LICENCES.txt

checksum:
  name_template: SHA256SUMS

# This is the version that Go gives the programs: the commit's tag, or else its date and hash.
# GoReleaser finds those only in a checkout that has a remote.
snapshot:
  version_template: >-
    {{- if eq .Summary .Tag }}{{ .Version }}
    {{- else }}
      {{- if eq .Tag "v0.0.0" }}0.0.0-{{ else }}{{ incpatch .Version }}-0.{{ end }}
      {{- replace (replace (replace (slice .CommitDate 0 19) "-" "") ":" "") "T" "" }}-{{ printf "%.12s" .FullCommit }}
    {{- end }}
    {{- if .IsGitDirty }}+dirty{{ end }}
