package sanitize

import "regexp"

// formulaStart matches what a spreadsheet would evaluate as a formula. Some also split cells at a semicolon.
var formulaStart = regexp.MustCompile(`(^|;)([\s"]*[-+=@＋－＝＠])`)

// Cell returns s for a CSV cell, with an apostrophe before whatever a spreadsheet would evaluate.
func Cell(s string) string { return formulaStart.ReplaceAllString(s, "$1'$2") }
