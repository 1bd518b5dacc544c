package assets

import "embed"

// Exercise holds, in exercise/, the JavaScript templates and the handout that `lagarena exercise init` writes.
//
//go:embed exercise
var Exercise embed.FS
