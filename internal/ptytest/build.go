package ptytest

import (
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
)

// Build compiles one of this module's programs into a directory, without cgo as a release is, and
// returns the binary's path. The working directory must be inside the module.
func Build(importPath, directory string) (string, error) {
	binary := filepath.Join(directory, path.Base(importPath))
	build := exec.Command("go", "build", "-o", binary, importPath)
	build.Env = append(build.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build %s (%w); run this from the source directory\n%s", importPath, err, output)
	}
	return binary, nil
}
