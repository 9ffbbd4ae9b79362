package validate

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/maven"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

var (
	folderName = regexp.MustCompile(`^\w[\w.-]{0,199}$`)
	sha512sum  = regexp.MustCompile(`^[0-9a-fA-F]{128}$`)
)

func (r *Report) plugins(spec *strimzi.ConnectSpec) {
	var taken []string
	plugin := func(at, name string, artifacts int) {
		switch {
		case !folderName.MatchString(name):
			r.refuse(at+".name", "give a name of letters, digits, dots, dashes and underscores")
		case slices.Contains(taken, name):
			r.refuse(at+".name", "two plugins have the name %s", name)
		case artifacts == 0:
			r.refuse(at+".artifacts", "list at least one")
		}
		taken = append(taken, name)
	}
	for i, p := range spec.Plugins {
		at := fmt.Sprintf("spec.plugins[%d]", i)
		plugin(at, p.Name, len(p.Artifacts))
		for j, image := range p.Artifacts {
			if at := fmt.Sprintf("%s.artifacts[%d]", at, j); r.oneOf(at+".type", image.Type, "image") && image.Reference == "" {
				r.refuse(at+".reference", "name an image")
			}
		}
	}
	if spec.Build == nil {
		return
	}
	for i, p := range spec.Build.Plugins {
		at := fmt.Sprintf("spec.build.plugins[%d]", i)
		plugin(at, p.Name, len(p.Artifacts))
		for j := range p.Artifacts {
			r.artifact(fmt.Sprintf("%s.artifacts[%d]", at, j), &p.Artifacts[j])
		}
	}
}

func (r *Report) artifact(at string, a *strimzi.Artifact) {
	if !r.oneOf(at+".type", a.Type, "jar", "tgz", "zip", "maven", "other") {
		return
	}
	if a.Type != "maven" {
		if r.webAddress(at+".url", a.URL); a.SHA512Sum != "" && !sha512sum.MatchString(strings.TrimSpace(a.SHA512Sum)) {
			r.refuse(at+".sha512sum", "give the 128 hexadecimal digits that sha512sum prints, without the file's name")
		}
		if a.FileName != "" && !folderName.MatchString(a.FileName) {
			r.refuse(at+".fileName", "give a name of letters, digits, dots, dashes and underscores")
		}
		return
	}
	if err := (maven.Artifact{Group: a.Group, Name: a.Artifact, Version: string(a.Version)}).Check(); err != nil {
		r.refuse(at, "%v", err)
	}
	if a.SHA512Sum != "" {
		r.refuse(at+".sha512sum", "it would not be checked, as an artifact of Maven's is several files: use the type jar, or remove it")
	}
	if a.IncludeScope != "" {
		r.oneOf(at+".includeScope", a.IncludeScope, slices.Sorted(maps.Keys(maven.Scopes))...)
	}
	if a.Repository != "" {
		r.webAddress(at+".repository", a.Repository)
	}
	for i, mirror := range a.Mirrors {
		r.webAddress(fmt.Sprintf("%s.mirrors[%d].url", at, i), mirror.URL)
	}
}
