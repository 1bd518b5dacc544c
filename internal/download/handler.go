package download

import (
	_ "embed"
	"html/template"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"lagarena/netcode/rtc"
)

//go:embed page.html
var pageSource string

// A platform is a release target.
type platform struct {
	Title    string
	os, arch string
}

var platforms = []platform{
	{"Linux on Intel or AMD", "linux", "amd64"},
	{"Linux on ARM", "linux", "arm64"},
	{"macOS on Apple silicon", "darwin", "arm64"},
	{"macOS on Intel", "darwin", "amd64"},
	{"Windows on Intel or AMD", "windows", "amd64"},
	{"Windows on ARM", "windows", "arm64"},
}

// IsWindows reports whether the platform's commands are for PowerShell.
func (p platform) IsWindows() bool { return p.os == "windows" }

// FileName is the name of the platform's release binary.
func (p platform) FileName() string {
	name := "lagarena_" + p.os + "_" + p.arch
	if p.IsWindows() {
		name += ".exe"
	}
	return name
}

// Config describes the server that the page is about.
type Config struct {
	Version    string
	IsLocked   func() bool // reports whether joining needs a password
	HasClients func() bool // downloads are rate-limited while it returns true
	HasSSH     bool
}

type handler struct {
	*http.ServeMux
	config     Config
	executable string // path of the running program, or empty if unknown
	files      *fileServer
}

// NewHandler returns the handler of the page and the executables.
func NewHandler(config Config) http.Handler {
	executable, _ := os.Executable()
	return newHandler(config, executable)
}

// newHandler gives each executable its own route, so that no part of a request becomes part of a path.
func newHandler(config Config, executable string) handler {
	h := handler{http.NewServeMux(), config, executable, newFileServer(config.HasClients)}
	h.HandleFunc("GET /{$}", h.servePage)
	for _, p := range platforms {
		h.HandleFunc("GET /"+p.FileName(), func(w http.ResponseWriter, r *http.Request) {
			path, ok := h.findExecutable(p)
			if !ok {
				http.NotFound(w, r)
				return
			}
			h.files.serveFile(w, r, path)
		})
	}
	return h
}

// findExecutable returns the running executable, or the release for p in its directory. A release must not
// be a symbolic link: in a shared directory, anyone could point one at a private file.
func (h handler) findExecutable(p platform) (path string, ok bool) {
	path, stat := filepath.Join(filepath.Dir(h.executable), p.FileName()), os.Lstat
	if p.os == runtime.GOOS && p.arch == runtime.GOARCH {
		path, stat = h.executable, os.Stat
	}
	info, err := stat(path)
	return path, h.executable != "" && err == nil && info.Mode().IsRegular()
}

// detectOS returns the GOOS of a browser's system, or "" if there is no release for it.
func detectOS(userAgent string) string {
	switch {
	case strings.Contains(userAgent, "Windows"):
		return "windows"
	case strings.Contains(userAgent, "Macintosh"):
		return "darwin"
	case strings.Contains(userAgent, "Linux") && !strings.Contains(userAgent, "Android"):
		return "linux"
	}
	return ""
}

func (h handler) servePage(w http.ResponseWriter, r *http.Request) {
	// The Host header is known to be reachable from the client, even through a forwarded port.
	address, err := rtc.ParseAddress(r.Host)
	if err != nil {
		address = r.Context().Value(http.LocalAddrContextKey).(net.Addr).String()
	}
	content := struct {
		Config
		Address, Quote string
		SSHCommand     string
		SSHFirst       bool
		Platforms      []platform
	}{Config: h.config, Address: address}
	if strings.HasPrefix(address, "[") {
		content.Quote = `"` // a shell would expand the brackets as a glob
	}
	for _, p := range platforms {
		if _, ok := h.findExecutable(p); ok {
			content.Platforms = append(content.Platforms, p)
		}
	}
	visitorOS := detectOS(r.UserAgent())
	suitsVisitor := func(p platform) bool { return p.os == visitorOS }
	if index := slices.IndexFunc(content.Platforms, suitsVisitor); index >= 0 {
		content.Platforms = slices.Concat(content.Platforms[index:], content.Platforms[:index])
	} else {
		content.SSHFirst = true
	}
	content.SSHCommand = FormatSSHCommand("NAME", address)
	w.Header().Set("Vary", "User-Agent")
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	page := template.Must(template.New("page").Parse(pageSource))
	_ = page.Execute(w, content) // fails only if the client has disconnected
}
