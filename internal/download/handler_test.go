package download

import (
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestHandlerServesOnlyPageAndExecutables(t *testing.T) {
	own := platform{os: runtime.GOOS, arch: runtime.GOARCH}
	others := slices.DeleteFunc(slices.Clone(platforms),
		func(p platform) bool { return p.FileName() == own.FileName() })
	present, linked, absent := others[0].FileName(), others[1].FileName(), others[2].FileName()
	directory := t.TempDir()
	for _, name := range []string{"running", present, "secret"} {
		if err := os.WriteFile(filepath.Join(directory, name), []byte("I am "+name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink("secret", filepath.Join(directory, linked)); err != nil {
		t.Log("symbolic links are not tested:", err)
	}
	routes := newHandler(Config{"v1", func() bool { return true }, func() bool { return false }, true},
		filepath.Join(directory, "running"))
	getBody := func(path string) string {
		response := httptest.NewRecorder()
		routes.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://[fd00::1]:9998/"+path, nil))
		if response.Code != http.StatusOK {
			return ""
		}
		return html.UnescapeString(response.Body.String())
	}

	for path, expected := range map[string]string{
		own.FileName(): "I am running", present: "I am " + present,
		linked: "", absent: "", "secret": "", "running": "", present + "/../secret": "", "%2e%2e/secret": "",
	} {
		if got := getBody(path); got != expected {
			t.Errorf("/%s gave %q, expected %q", path, got, expected)
		}
	}
	for substring, expected := range map[string]bool{
		`lagarena join "[fd00::1]:9998" --password`: true,
		`"http://[fd00::1]:9998/` + own.FileName():  true,
		"ssh -p 9998 NAME@fd00::1":                  true,
		"/" + present:                               true,
		"/" + absent:                                false,
	} {
		if strings.Contains(getBody(""), substring) != expected {
			t.Errorf("the page should have %q: %v", substring, expected)
		}
	}
}

func TestPageListsTheClientPlatformFirst(t *testing.T) {
	directory := t.TempDir()
	for _, p := range slices.DeleteFunc(slices.Clone(platforms), func(p platform) bool { return p.os == "darwin" }) {
		if err := os.WriteFile(filepath.Join(directory, p.FileName()), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	routes := newHandler(Config{IsLocked: func() bool { return false }, HasSSH: true},
		filepath.Join(directory, "absent"))
	for userAgent, expected := range map[string]string{
		"Mozilla/5.0 (Windows NT 10.0; Win64; x64)":       "curl.exe ",
		"Mozilla/5.0 (X11; Linux x86_64)":                 "curl ",
		"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)": "ssh -p 9999 NAME@192.0.2.1<",
		"Mozilla/5.0 (Linux; Android 10; K)":              "ssh ",
	} {
		request, response := httptest.NewRequest(http.MethodGet, "http://192.0.2.1:9999/", nil), httptest.NewRecorder()
		request.Header.Set("User-Agent", userAgent)
		routes.ServeHTTP(response, request)
		if _, got, _ := strings.Cut(response.Body.String(), "<pre>"); !strings.HasPrefix(got, expected) {
			t.Errorf("%s: the first command is %.40q, expected %q", userAgent, got, expected)
		}
	}
}
