package maven_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/maven"
)

// repository holds the inside of each POM, by NAME-VERSION, in the group g.
type repository map[string]string

func (r repository) read(_ context.Context, file string) ([]byte, error) {
	if inside, ok := r[strings.TrimSuffix(path.Base(file), ".pom")]; ok {
		return []byte(`<?xml version="1.0" encoding="ISO-8859-1"?><project>` + inside + "<name>caf\xe9&nbsp;</name></project>"), nil
	}
	return nil, errors.New("no " + file)
}

func named(name, version string) string {
	return "<groupId>g</groupId><artifactId>" + name + "</artifactId><version>" + version + "</version>"
}

// needs takes NAME:VERSION, with further XML after a space.
func needs(all ...string) (text string) {
	for _, one := range all {
		one, more, _ := strings.Cut(one, " ")
		name, version, _ := strings.Cut(one, ":")
		text += "<dependency>" + named(name, version) + more + "</dependency>"
	}
	return "<dependencies>" + text + "</dependencies>"
}

func manages(all ...string) string {
	return "<dependencyManagement>" + needs(all...) + "</dependencyManagement>"
}

func (r repository) resolve(t *testing.T) string {
	jars, err := maven.Resolve(t.Context(), r.read, maven.Artifact{Group: "g", Name: "root", Version: "1"}, "runtime")
	if err != nil {
		return err.Error()
	}
	var names []string
	for _, jar := range jars {
		names = append(names, strings.TrimSuffix(path.Base(jar.Path()), ".jar"))
	}
	return strings.Join(names, " ")
}

func TestMavensRules(t *testing.T) {
	for name, test := range map[string]struct {
		repository
		want string
	}{
		"the nearest wins": {repository{"root-1": needs("a:1", "b:1"), "a-1": needs("b:2"), "b-1": ""}, "root-1 a-1 b-1"},
		"scopes and optional ones": {repository{
			"root-1": needs("a:1 <optional>true</optional>", "t:1 <scope>test</scope>", "p:1 <scope>provided</scope>"),
			"a-1":    needs("o:1 <optional>true</optional>", "p:2", "r:1 <scope>runtime</scope>"), "r-1": "",
		}, "root-1 a-1 r-1"},
		"an exclusion reaches down": {repository{
			"root-1": needs("a:1 <exclusions><exclusion><groupId>*</groupId><artifactId>c</artifactId></exclusion></exclusions>"), "a-1": needs("b:1"), "b-1": needs("c:1"),
		}, "root-1 a-1 b-1"},
		"a parent, a bill and properties": {repository{
			"root-1":   "<parent>" + named("parent", "7") + "</parent><properties><v>2</v></properties>" + needs("a:", "n:${project.version} <classifier>linux</classifier>"),
			"parent-7": "<properties><v>1</v></properties>" + manages("a:${v}", "bill:1 <type>pom</type><scope>import</scope>"),
			"bill-1":   manages("a:9", "b:3"), "a-2": needs("b:1"), "b-3": "", "n-1": "",
		}, "root-1 a-2 n-1-linux b-3"},
		"a relocation": {repository{"root-1": needs("old:1"), "old-1": "<distributionManagement><relocation><artifactId>new</artifactId></relocation></distributionManagement>", "new-1": ""}, "root-1 new-1"},
		"a range": {repository{
			"root-1": needs("a:[1.2,2)"), "a-1.10": "",
			"maven-metadata.xml": "<versioning><versions><version>1.9</version><version>1.10</version><version>1.10-rc1</version><version>2</version></versions></versioning>",
		}, "root-1 a-1.10"},
		"a parent that is its own": {repository{"root-1": "<parent>" + named("root", "1") + "</parent>"}, "never end"},
		"an unknown property":      {repository{"root-1": needs("a:${v}")}, `"g:a:${v}" does not name a release`},
		"a name that climbs":       {repository{"root-1": needs("../../x:1")}, "does not name a release"},
	} {
		if got := test.resolve(t); got != test.want && (!strings.Contains(got, test.want) || strings.HasPrefix(test.want, "root")) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestAnyGraphGivesOneVersionOfAllThatIsNeeded(t *testing.T) {
	for seed := range uint64(200) {
		random, r, edges := rand.New(rand.NewPCG(seed, 0)), repository{}, map[string][]string{}
		for _, name := range strings.Fields("root a b c d e") {
			for _, own := range []string{name + "-1", name + "-2"} {
				for range random.IntN(4) {
					edges[own] = append(edges[own], fmt.Sprintf("%c:%d", 'a'+random.IntN(5), 1+random.IntN(2)))
				}
				r[own] = needs(edges[own]...)
			}
		}
		got := strings.Fields(r.resolve(t))
		for _, jar := range got {
			for _, needed := range append(edges[jar], jar) {
				if same := slices.DeleteFunc(slices.Clone(got), func(other string) bool { return other[0] != needed[0] }); len(same) != 1 {
					t.Fatalf("seed %d: %s needs %s, and the result is %v", seed, jar, needed, got)
				}
			}
		}
	}
}
