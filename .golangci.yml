version: "2"

run:
  timeout: 20m

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    gocritic:
      disabled-checks: [appendAssign] # appending to old[:0] is how memory is reused
    nolintlint:
      require-explanation: true
      require-specific: true
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker)$
          msg: the caller supplies the time
        - pattern: ^rand\.(Int|IntN|Int32|Int32N|Int64|Int64N|Uint32|Uint64|UintN|N|Float32|Float64|Perm|Shuffle)$
          msg: randomness comes from a seed
    depguard:
      rules:
        netcode-is-a-library:
          files: ["**/netcode/**"]
          deny:
            - {pkg: lagarena/game, desc: netcode must work with any game}
            - {pkg: lagarena/assets, desc: netcode must work with any game}
            - {pkg: lagarena/internal/download, desc: netcode must work with any game}
        imports-run-from-render-to-game-to-netcode:
          files: ["**/game/**", "**/netcode/**"]
          deny:
            - {pkg: lagarena/render, desc: imports run from render to game to netcode}
        only-main-imports-the-wiring:
          files: ["**/game/**", "**/netcode/**", "**/render/**"]
          deny:
            - {pkg: lagarena/internal/cli, desc: only package main imports the command line}
            - {pkg: lagarena/internal/config, desc: internal/cli passes the settings in}
            - {pkg: lagarena/internal/tools, desc: tools are programs}
        rules-import-no-transport:
          files: ["**/game/*.go"]
          deny:
            - {pkg: lagarena/netcode/, desc: the rules do not depend on a transport}
        state-machines-open-no-sockets:
          files:
            - "**/netcode/*.go"
            - "**/netcode/{netsim,pitfall,exercise}/*.go"
            - "**/game/*.go"
            - "**/game/{protocol,match,bot,metrics,sim,grader,script,lesson,lab,classroom,recording}/*.go"
          deny:
            - {pkg: net, desc: state machines do no I/O}
            - {pkg: lagarena/netcode/rtc, desc: state machines do no I/O}
            - {pkg: lagarena/netcode/discovery, desc: state machines do no I/O}
            - {pkg: lagarena/game/realtime, desc: state machines do no I/O}
        only-rtc-uses-webrtc:
          files: ["!**/netcode/rtc/**", "!**/internal/tools/bench/bare/**"]
          deny:
            - {pkg: github.com/pion/webrtc, desc: only netcode/rtc and the benchmark's baseline use WebRTC}
  exclusions:
    rules:
      # The wall clock and global randomness are forbidden only in the state machines.
      - linters: [forbidigo]
        path-except: ^(netcode/((netsim|pitfall|exercise)/)?|game/((protocol|match|bot|metrics|sim|grader|script|lesson|lab|classroom)/)?)[^/]+\.go$
      # An exercise template has parameters that only the solution uses.
      - {linters: [revive], path: ^netcode/exercise/, text: unused-parameter}
