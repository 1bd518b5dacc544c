# Release with `goreleaser release --clean` on a tag, or try it with `goreleaser release --snapshot --clean`.
version: 2
project_name: lagarena

before:
  hooks:
    - bash -c ".ci/notices > THIRD_PARTY_NOTICES.txt"

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    # --version prints what the Go tool records of the commit, so nothing is written in by hand.
    flags: [-trimpath, -buildvcs=true]
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - id: archives
    formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    wrap_in_directory: true
    files: [README.md, CHANGELOG.md, THIRD_PARTY_NOTICES.txt, docs/*, assets/exercise/README.md]
  # A host offers these to guests on other systems if they lie beside it: see internal/download.
  # They take these names when they are uploaded; in dist/ each is in its platform's folder.
  - id: binaries
    formats: [binary]
    name_template: "{{ .ProjectName }}_{{ .Os }}_{{ .Arch }}"

# The bare binaries are in no archive, so the notices are also uploaded beside them.
release:
  extra_files:
    - glob: THIRD_PARTY_NOTICES.txt

checksum:
  name_template: checksums.txt
