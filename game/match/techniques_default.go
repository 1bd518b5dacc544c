//go:build !exercise

package match

// StudentTechniques returns those in netcode/exercise, if the program was built with the tag exercise.
func StudentTechniques() (t Techniques, built bool) { return Techniques{}, false }

// defaultTechniques returns those that a Client uses unless its config names others.
func defaultTechniques() Techniques { return ReferenceTechniques() }
