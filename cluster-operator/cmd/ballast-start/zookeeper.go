package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

var dynamicConfigLine = regexp.MustCompile(`(?m)^dynamicConfigFile=(.+)$`)

// prepareMember writes a ZooKeeper member's configuration and returns its path. It lives on the volume, because
// ZooKeeper records each change of membership beside it; the operator's list is only for a member that knows none.
func prepareMember(plan *launch.Plan, members string) (string, error) {
	data, myid := plan.LogDirs[0], strconv.Itoa(int(plan.NodeID))
	dir := filepath.Join(filepath.Dir(data), "conf")
	config := filepath.Join(dir, "zoo.cfg")
	if err := errors.Join(os.MkdirAll(data, 0o750), os.MkdirAll(dir, 0o750)); err != nil {
		return "", err
	}
	had, err := readIfThere(filepath.Join(data, "myid"))
	if err != nil {
		return "", err
	}
	if had = strings.TrimSpace(had); had != "" && had != myid {
		return "", fmt.Errorf("%s belongs to the member with myid %s, and this is %s: mount the right volume", data, had, myid)
	}
	dynamic, err := knownMembership(config, myid)
	if err != nil {
		return "", err
	}
	files := [][2]string{{filepath.Join(data, "myid"), myid + "\n"}}
	if dynamic == "" {
		dynamic = config + ".dynamic"
		files = append(files, [2]string{dynamic, members})
	}
	server := plan.Server(launch.Placement{})
	server["dynamicConfigFile"] = dynamic
	for _, file := range append(files, [2]string{config, launch.Properties(server)}) {
		if err := errors.Join(os.WriteFile(file[0]+".new", []byte(file[1]), 0o640), os.Rename(file[0]+".new", file[0])); err != nil {
			return "", err
		}
	}
	return config, nil
}

// knownMembership is the file in which ZooKeeper last recorded the members, if this is one of them. It is not when it was
// removed and now returns, and ZooKeeper refuses to start from a list without itself.
func knownMembership(config, myid string) (string, error) {
	text, err := readIfThere(config)
	line := dynamicConfigLine.FindStringSubmatch(text)
	if line == nil || line[1] == config+".dynamic" {
		return "", err
	}
	members, err := readIfThere(line[1])
	if !strings.Contains("\n"+members, "\nserver."+myid+"=") {
		return "", err
	}
	return line[1], nil
}

func readIfThere(file string) (string, error) {
	content, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(content), err
}
