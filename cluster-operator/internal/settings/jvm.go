package settings

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
)

// jvmFlag is what value a -XX flag takes, and what unlocks it.
type jvmFlag struct{ takes, lock string }

var (
	//go:embed jvmflags.txt
	jvmFlagsFile string
	jvmFlags     = func() map[string]jvmFlag {
		all := map[string]jvmFlag{}
		for heading, names := range groups(jvmFlagsFile) {
			takes, lock, _ := strings.Cut(heading, " ")
			for _, name := range names {
				all[name] = jvmFlag{takes, lock}
			}
		}
		return all
	}()
	jvmFlagNames = slices.Sorted(maps.Keys(jvmFlags))

	// removedFlag matches flags that older guides to Kafka still recommend.
	removedFlag = regexp.MustCompile(`^(Use(ConcMarkSweepGC|ParNewGC|ParallelOldGC|GCLogFileRotation|CGroupMemoryLimitForHeap|CMS\w+)|CMS\w+|AggressiveOpts|(Max)?PermSize|` +
		`PrintGC(DateStamps|TimeStamps|ApplicationStoppedTime)|PrintTenuringDistribution|NumberOfGCLogFiles|GCLogFileSize)$`)
	flagValues = map[string]struct {
		*regexp.Regexp
		words string
	}{
		"switch":  {regexp.MustCompile(`^(?i:true|false)$`), "true or false"},
		"number":  {regexp.MustCompile(`^-?([0-9]+|0[xX][0-9a-fA-F]+)[kKmMgGtT]?$`), "a whole number, with k, m or g for a size"},
		"decimal": {regexp.MustCompile(`^-?[0-9.][0-9.eE+-]*[kKmMgGtT]?$`), "a number"},
	}
	unlockedBy = map[string]string{"diagnostic": "UnlockDiagnosticVMOptions", "experimental": "UnlockExperimentalVMOptions"}
	collectors = []string{"UseEpsilonGC", "UseG1GC", "UseParallelGC", "UseSerialGC", "UseShenandoahGC", "UseZGC"}
)

// CheckFlag says what is wrong with one of a set of -XX flags, and whether OpenJDK is sure to refuse it.
func CheckFlag(name string, flags map[string]string) (problem string, fatal bool) {
	on := func(name string) bool { return strings.EqualFold(flags[name], "true") }
	flag, known := jvmFlags[name]
	strict := !on("IgnoreUnrecognizedVMOptions")
	if !known {
		// A short name may be that of another processor's flag, such as UseSVE.
		switch near := typo.Nearest(name, jvmFlagNames); {
		case removedFlag.MatchString(name):
			return "Java no longer has this flag: remove it. For logs of garbage collection, set gcLoggingEnabled", strict
		case near != "" && len(name) > len("UseSVE"):
			return fmt.Sprintf("Java has no such flag: did you mean %s?", near), strict
		}
		return "Java 17, 21 and 25 have no such flag on x86-64. If Java refuses it, the roll stops after one pod", false
	}
	if values, ok := flagValues[flag.takes]; ok && !values.MatchString(flags[name]) {
		return fmt.Sprintf("%.64q is not a value of this flag: write %s", flags[name], values.words), strict
	}
	if unlock := unlockedBy[flag.lock]; unlock != "" && unlock != name && !on(unlock) {
		return fmt.Sprintf("this flag is %s: add %s: true", flag.lock, unlock), strict
	}
	if i := slices.Index(collectors, name); i >= 0 && on(name) {
		if j := slices.IndexFunc(collectors[:i], on); j >= 0 {
			return fmt.Sprintf("Java takes one garbage collector, and %s is on too: remove one", collectors[j]), true
		}
	}
	return "", false
}
