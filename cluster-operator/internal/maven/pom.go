package maven

import (
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
)

// Artifact names a file in a repository.
type Artifact struct {
	Group      string `xml:"groupId"`
	Name       string `xml:"artifactId"`
	Version    string `xml:"version"`
	Type       string `xml:"type"`
	Classifier string `xml:"classifier"`
}

func (a Artifact) String() string { return a.Group + ":" + a.Name + ":" + a.Version }

// id is the same for two versions of one thing.
func (a Artifact) id() string {
	return strings.Join([]string{a.Group, a.Name, cmp.Or(a.Type, "jar"), a.Classifier}, ":")
}

func (a Artifact) folder() string { return strings.ReplaceAll(a.Group, ".", "/") + "/" + a.Name }

// Path is the file's below a repository's root.
func (a Artifact) Path() string {
	extension, classifier := cmp.Or(a.Type, "jar"), a.Classifier
	switch a.Type {
	case "test-jar":
		extension, classifier = "jar", cmp.Or(classifier, "tests")
	case "bundle", "ejb", "maven-plugin":
		extension = "jar"
	}
	return fmt.Sprintf("%s/%s/%s.%s", a.folder(), a.Version, strings.TrimSuffix(a.Name+"-"+a.Version+"-"+classifier, "-"), extension)
}

var coordinate = regexp.MustCompile(`^\w[\w.+-]*$`)

// Check keeps a name from leading anywhere else in a repository, or on a disk.
func (a Artifact) Check() error {
	for _, part := range []string{a.Group, a.Name, a.Version, cmp.Or(a.Type, "jar"), cmp.Or(a.Classifier, "none")} {
		if !coordinate.MatchString(part) || strings.Contains(part, "..") {
			return fmt.Errorf("%.200q does not name a release by its group, artifact and version", a.String())
		}
	}
	if strings.HasSuffix(a.Version, "-SNAPSHOT") {
		return fmt.Errorf("%s is a snapshot: use a release, or give the jar's URL", a)
	}
	return nil
}

type dependency struct {
	Artifact
	Scope      string     `xml:"scope"`
	Optional   string     `xml:"optional"`
	Exclusions []Artifact `xml:"exclusions>exclusion"`
}

// section is what a project and each of its profiles may have.
type section struct {
	Properties struct {
		All []struct {
			XMLName xml.Name
			Value   string `xml:",chardata"`
		} `xml:",any"`
	} `xml:"properties"`
	Dependencies []dependency `xml:"dependencies>dependency"`
	Managed      []dependency `xml:"dependencyManagement>dependencies>dependency"`
}

type profile struct {
	section
	ByDefault bool `xml:"activation>activeByDefault"`
	// Unless is the name of a property, after an exclamation mark if the profile is on without it.
	Unless string `xml:"activation>property>name"`
}

type pom struct {
	Artifact
	section
	Parent     *Artifact `xml:"parent"`
	Packaging  string    `xml:"packaging"`
	Profiles   []profile `xml:"profiles>profile"`
	Relocation *Artifact `xml:"distributionManagement>relocation"`
}

// model is a project with all that it inherits.
type model struct {
	properties            map[string]string
	dependencies, managed []dependency
	packaging             string
	relocation            *Artifact
}

func decode[T any](text []byte, into *T) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader, decoder.Entity = charset.NewReaderLabel, xml.HTMLEntity
	return decoder.Decode(into)
}

// inherited reads a project and its parents. Its own entries come first, and none has its properties filled in yet.
func (r *resolver) inherited(ctx context.Context, a Artifact, depth int) (*model, error) {
	a.Type, a.Classifier = "pom", ""
	if err := a.Check(); err != nil {
		return nil, err
	}
	if depth > maxDepth {
		return nil, fmt.Errorf("%s has parents or imports that never end", a)
	}
	text, err := r.read(ctx, a.Path())
	var p pom
	if err == nil {
		err = decode(text, &p)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the POM of %s: %w", a, err)
	}
	m := &model{properties: map[string]string{}}
	if p.Parent != nil {
		parent := m.fillArtifact(*p.Parent)
		if m, err = r.inherited(ctx, parent, depth+1); err != nil {
			return nil, err
		}
		maps.Copy(m.properties, map[string]string{"project.parent.version": parent.Version, "project.parent.groupId": parent.Group})
	}
	sections := []section{p.section}
	for _, profile := range p.Profiles {
		if profile.ByDefault || strings.HasPrefix(strings.TrimSpace(profile.Unless), "!") {
			sections = append(sections, profile.section)
		}
	}
	for _, s := range sections {
		for _, property := range s.Properties.All {
			m.properties[property.XMLName.Local] = property.Value
		}
		m.dependencies, m.managed = slices.Concat(s.Dependencies, m.dependencies), slices.Concat(s.Managed, m.managed)
	}
	maps.Copy(m.properties, map[string]string{"project.groupId": a.Group, "project.artifactId": a.Name, "project.version": a.Version})
	m.packaging, m.relocation = strings.TrimSpace(p.Packaging), p.Relocation
	return m, nil
}

var property = regexp.MustCompile(`\$\{[^}]+\}`)

// fill leaves a property that is not known, or that never ends, as it is. Check then names it.
func (m *model) fill(text string) string {
	const longest = 1024
	for range maxDepth {
		if !strings.Contains(text, "${") || len(text) > longest {
			break
		}
		text = property.ReplaceAllStringFunc(text, func(reference string) string {
			name := reference[2 : len(reference)-1]
			for _, key := range []string{name, "project." + strings.TrimPrefix(name, "pom.")} {
				if value, known := m.properties[key]; known && len(value) <= longest {
					return strings.TrimSpace(value)
				}
			}
			return reference
		})
	}
	return strings.TrimSpace(text)
}

func (m *model) fillArtifact(a Artifact) Artifact {
	return Artifact{m.fill(a.Group), m.fill(a.Name), m.fill(a.Version), m.fill(a.Type), m.fill(a.Classifier)}
}

// fillAll keeps the first entry for each thing.
func (m *model) fillAll(all []dependency) (filled []dependency) {
	seen := map[string]bool{}
	for _, d := range all {
		own := dependency{Artifact: m.fillArtifact(d.Artifact), Scope: m.fill(d.Scope), Optional: m.fill(d.Optional)}
		for _, excluded := range d.Exclusions {
			own.Exclusions = append(own.Exclusions, m.fillArtifact(excluded))
		}
		if !seen[own.id()] {
			seen[own.id()], filled = true, append(filled, own)
		}
	}
	return filled
}

// effective is a project whose dependencies have their versions and scopes.
func (r *resolver) effective(ctx context.Context, a Artifact, depth int) (*model, error) {
	if known := r.models[a.String()]; known != nil {
		return known, nil
	}
	m, err := r.inherited(ctx, a, depth)
	if err != nil {
		return nil, err
	}
	var own, imported []dependency
	for _, d := range m.fillAll(m.managed) {
		if d.Scope != "import" {
			own = append(own, d)
			continue
		}
		bill, err := r.effective(ctx, d.Artifact, depth+1)
		if err != nil {
			return nil, err
		}
		imported = append(imported, bill.managed...)
	}
	m.managed, m.dependencies = append(own, imported...), m.fillAll(m.dependencies)
	for i := range m.dependencies {
		d := &m.dependencies[i]
		managed := m.manages(d.Artifact)
		if d.Version, d.Scope = cmp.Or(d.Version, managed.Version), cmp.Or(d.Scope, managed.Scope, "compile"); len(d.Exclusions) == 0 {
			d.Exclusions = managed.Exclusions
		}
	}
	r.models[a.String()] = m
	return m, nil
}

// manages returns the project's entry for something, which is empty if it has none.
func (m *model) manages(a Artifact) dependency {
	for _, d := range m.managed {
		if d.Name == a.Name && d.id() == a.id() {
			return d
		}
	}
	return dependency{}
}
