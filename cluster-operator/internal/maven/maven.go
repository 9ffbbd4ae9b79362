// Package maven finds the jars that an artifact needs, by Maven's rules: of two versions the one nearest to the artifact wins,
// and the artifact's own dependency management overrules all below it. Profiles that depend on the JDK or the system are off.
package maven

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

const (
	maxDepth = 32
	// MaxJars is the most that one artifact may need, and maxFiles the most POMs that are read for it.
	MaxJars  = 500
	maxFiles = 3000
)

// Read returns a file of the repositories.
type Read func(ctx context.Context, path string) ([]byte, error)

// Scopes has, by Maven's name for a class path, the scopes of the dependencies that are on it.
var Scopes = map[string][]string{
	"runtime": {"compile", "runtime"}, "compile": {"compile", "provided"}, "provided": {"provided"}, "test": {"compile", "runtime", "provided", "test"},
}

type resolver struct {
	source Read
	files  map[string][]byte
	models map[string]*model
}

func (r *resolver) read(ctx context.Context, path string) (_ []byte, err error) {
	if len(r.files) >= maxFiles {
		return nil, fmt.Errorf("more than %d POMs are needed", maxFiles)
	}
	if r.files[path] == nil {
		r.files[path], err = r.source(ctx, path)
	}
	return r.files[path], err
}

// follow returns a project from where it has moved to, if it has.
func (r *resolver) follow(ctx context.Context, a Artifact) (Artifact, *model, error) {
	for range maxDepth {
		m, err := r.effective(ctx, a, 0)
		if err != nil || m.relocation == nil {
			return a, m, err
		}
		to := m.fillArtifact(*m.relocation)
		a.Group, a.Name, a.Version = cmp.Or(to.Group, a.Group), cmp.Or(to.Name, a.Name), cmp.Or(to.Version, a.Version)
	}
	return a, nil, fmt.Errorf("%s is relocated in a circle", a)
}

// Resolve lists the artifact, unless it is only a POM, and then what it needs on one of the Scopes.
func Resolve(ctx context.Context, read Read, root Artifact, scope string) (jars []Artifact, _ error) {
	r := &resolver{source: read, files: map[string][]byte{}, models: map[string]*model{}}
	root, project, err := r.follow(ctx, root)
	if err != nil {
		return nil, err
	}
	if project.packaging != "pom" {
		jars = append(jars, root)
	}
	taken := map[string]bool{root.id(): true}
	queue := slices.DeleteFunc(slices.Clone(project.dependencies), func(d dependency) bool { return !slices.Contains(Scopes[scope], d.Scope) })
	// What the artifact itself puts on another class path stays there, whoever else needs it.
	for _, d := range project.dependencies {
		taken[d.id()] = taken[d.id()] || !slices.Contains(Scopes[scope], d.Scope)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		d := queue[0]
		if taken[d.id()] {
			continue
		}
		if d.Version, err = r.pick(ctx, d.Artifact); err != nil {
			return nil, err
		}
		moved, m, err := r.follow(ctx, d.Artifact)
		if err != nil {
			return nil, err
		}
		if taken[moved.id()] {
			continue
		}
		if taken[d.id()], taken[moved.id()] = true, true; moved.Type != "pom" {
			if err := moved.Check(); err != nil {
				return nil, err
			}
			jars = append(jars, moved)
		}
		if len(jars) > MaxJars {
			return nil, fmt.Errorf("%s needs more than %d jars", root, MaxJars)
		}
		queue = append(queue, needs(project, d, m)...)
	}
	return jars, nil
}

// needs are what a dependency brings along.
func needs(project *model, d dependency, own *model) (all []dependency) {
	for _, next := range own.dependencies {
		excludes := func(e Artifact) bool {
			return (e.Group == "*" || e.Group == next.Group) && (e.Name == "*" || e.Name == next.Name)
		}
		passes := func(scope string) bool { return slices.Contains(Scopes["runtime"], scope) }
		managed := project.manages(next.Artifact)
		if next.Optional == "true" || !passes(next.Scope) || !passes(cmp.Or(managed.Scope, next.Scope)) || slices.ContainsFunc(d.Exclusions, excludes) {
			continue
		}
		next.Version, next.Exclusions = cmp.Or(managed.Version, next.Version), slices.Concat(d.Exclusions, next.Exclusions, managed.Exclusions)
		all = append(all, next)
	}
	return all
}
