package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The host serves its own binary, so one that links the host's glibc fails on an older guest.
func TestDocumentedInstallLinksNoCLibrary(t *testing.T) {
	readme, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	match := regexp.MustCompile(`((?:\w+=\S+ )*)go install `).FindSubmatch(readme)
	if match == nil {
		t.Fatal("README.md has no go install command")
	}
	list := exec.Command("go", "list", "-deps", ".")
	list.Env = append(list.Environ(), "GOOS=linux", "CGO_ENABLED=1") // the default where a C compiler is installed
	list.Env = append(list.Env, strings.Fields(string(match[1]))...)
	packages, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	if slices.Contains(strings.Fields(string(packages)), "runtime/cgo") {
		t.Errorf("%q links runtime/cgo", match[0])
	}
}
