// Package chart draws one metric of a sweep: as bars for a terminal, or as an SVG or PNG image.
// Of this module it imports game/sweep, game/metrics and internal/sanitize.
package chart
