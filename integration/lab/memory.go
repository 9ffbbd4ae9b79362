package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var highWater = regexp.MustCompile(`VmHWM:\s+(\d+) kB`)

// PeakMiB is the most resident memory that the process with this folder in /proc has had.
func PeakMiB(process string) (float64, error) {
	status, err := os.ReadFile(filepath.Join(process, "status"))
	match := highWater.FindSubmatch(status)
	if match == nil {
		return 0, fmt.Errorf("%s shows no memory: %w", process, err)
	}
	kib, err := strconv.ParseFloat(string(match[1]), 64)
	return kib / 1024, err
}

// Processes are the folders in /proc of a program, such as /roller, on all nodes.
func (l *Lab) Processes(program string) []string {
	return l.processes(func(process string) bool {
		running, _ := os.Readlink(filepath.Join(process, "exe"))
		return running == program
	})
}

// ProcessesOf are those of a pod's containers.
func (l *Lab) ProcessesOf(pod string) []string {
	return l.processes(func(process string) bool {
		environment, _ := os.ReadFile(filepath.Join(process, "environ"))
		return slices.Contains(strings.Split(string(environment), "\x00"), "HOSTNAME="+pod)
	})
}

func (l *Lab) processes(wanted func(process string) bool) (found []string) {
	for _, n := range Nodes {
		all, _ := filepath.Glob(fmt.Sprintf("/proc/%d/root/proc/[0-9]*", l.pid(n.Name())))
		found = append(found, slices.DeleteFunc(all, func(process string) bool { return !wanted(process) })...)
	}
	return found
}
