package lesson

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"strings"

	"lagarena/netcode"
)

// A CodeRef references a function or method in netcode/: "netcode/predict.go ClientPredictor.Predict".
// An optional third word is an identifier, and selects the statements from its first use to its last.
type CodeRef string

// An Excerpt is a range of whole source lines.
type Excerpt struct {
	File, Function string
	Line           int
	Text           string
}

// Excerpt extracts the referenced lines from the source that is embedded in this program.
func (ref CodeRef) Excerpt() (Excerpt, error) {
	file, name, _ := strings.Cut(string(ref), " ")
	name, identifier, _ := strings.Cut(name, " ")
	source, err := fs.ReadFile(netcode.Source, strings.TrimPrefix(file, "netcode/"))
	if err != nil {
		return Excerpt{}, err
	}
	fileSet := token.NewFileSet()
	tree, err := parser.ParseFile(fileSet, file, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return Excerpt{}, err
	}
	for _, declaration := range tree.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || qualifiedName(function) != name {
			continue
		}
		if from, to := findSpan(function, identifier); from.IsValid() {
			start, end := fileSet.Position(from), fileSet.Position(to)
			return Excerpt{file, name, start.Line, string(source[start.Offset-start.Column+1 : end.Offset])}, nil
		}
	}
	return Excerpt{}, fmt.Errorf("code reference %q matches no function or identifier", ref)
}

func findSpan(function *ast.FuncDecl, identifier string) (from, to token.Pos) {
	if identifier == "" {
		if function.Doc != nil {
			return function.Doc.Pos(), function.End()
		}
		return function.Pos(), function.End()
	}
	for _, statement := range function.Body.List {
		for node := range ast.Preorder(statement) {
			if name, ok := node.(*ast.Ident); ok && name.Name == identifier {
				from, to = cmp.Or(from, statement.Pos()), statement.End()
			}
		}
	}
	return from, to
}

// qualifiedName returns Type.Method for a method, and the bare name for a function.
func qualifiedName(function *ast.FuncDecl) string {
	if function.Recv != nil {
		for node := range ast.Preorder(function.Recv.List[0].Type) {
			if receiver, ok := node.(*ast.Ident); ok {
				return receiver.Name + "." + function.Name.Name
			}
		}
	}
	return function.Name.Name
}
