package maven

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	interval = regexp.MustCompile(`([\[(])\s*([^,\])\s]*)\s*(,?)\s*([^,\])\s]*)\s*([\])])`)
	token    = regexp.MustCompile(`\d+|[a-z]+`)
	// early ranks the words that come before a release.
	early = map[string]int{"alpha": -5, "a": -5, "beta": -4, "b": -4, "milestone": -3, "m": -3, "rc": -2, "cr": -2, "snapshot": -1}
)

// pick returns the version or, for a range, the newest release in it.
func (r *resolver) pick(ctx context.Context, a Artifact) (string, error) {
	intervals := interval.FindAllStringSubmatch(a.Version, -1)
	if len(intervals) == 0 {
		return a.Version, nil
	}
	if only := intervals[0]; len(intervals) == 1 && only[3] == "" {
		return only[2], nil
	}
	var listed struct {
		Versions []string `xml:"versioning>versions>version"`
	}
	err := Artifact{Group: a.Group, Name: a.Name, Version: "any"}.Check()
	var text []byte
	if err == nil {
		text, err = r.read(ctx, a.folder()+"/maven-metadata.xml")
	}
	if err == nil {
		err = decode(text, &listed)
	}
	if err != nil {
		return "", fmt.Errorf("listing the versions of %s: %w", a, err)
	}
	fitting := slices.DeleteFunc(listed.Versions, func(version string) bool {
		return strings.HasSuffix(version, "-SNAPSHOT") || !slices.ContainsFunc(intervals, func(i []string) bool { return within(version, i) })
	})
	if len(fitting) == 0 {
		return "", fmt.Errorf("no release fits %s", a)
	}
	return slices.MaxFunc(fitting, compare), nil
}

func within(version string, interval []string) bool {
	opens, low, comma, high, closes := interval[1], interval[2], interval[3], interval[4], interval[5]
	if comma == "" {
		high = low
	}
	above, below := compare(version, low), compare(high, version)
	return (low == "" || above > 0 || above == 0 && opens == "[") && (high == "" || below > 0 || below == 0 && closes == "]")
}

// compare goes by numbers. A word such as rc comes before the release, and any other, such as Final, counts as none.
func compare(a, b string) int {
	left, right := token.FindAllString(strings.ToLower(a), -1), token.FindAllString(strings.ToLower(b), -1)
	value := func(tokens []string, i int) int {
		if i >= len(tokens) {
			return 0
		}
		number, _ := strconv.Atoi(tokens[i])
		return cmp.Or(early[tokens[i]], number)
	}
	for i := range max(len(left), len(right)) {
		if order := cmp.Compare(value(left, i), value(right, i)); order != 0 {
			return order
		}
	}
	return 0
}
