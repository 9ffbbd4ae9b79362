// Command ballast-start runs in Kafka pods. As the init container it copies itself into the pod; as the Kafka container's
// command it writes the configuration, prepares the volumes, runs Java and says why that failed. It is also that container's
// startup probe. In a pod of its own it reads volumes that the operator knows nothing about.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

const (
	classPath    = "/opt/kafka/libs/*"
	serverConfig = launch.ServerConfig
	securityFile = "java.security"
	// A restarted pod has a new address, and a new pod's name appears late, so Java must not remember either for long.
	dnsCaching = "networkaddress.cache.ttl=5\nnetworkaddress.cache.negative.ttl=1\n"
)

func main() {
	log.SetPrefix("ballast-start: ")
	var err error
	switch args := os.Args[1:]; {
	case len(args) > 0 && args[0] == "install":
		err = install(args[1:])
	case len(args) == 2 && args[0] == "run":
		err = runSupervised(args[1])
	case len(args) == 2 && args[0] == "launch":
		err = run(context.Background(), args[1])
	case len(args) == 2 && args[0] == "inspect":
		err = inspect(args[1])
	case len(args) == 2 && args[0] == "await-port":
		err = awaitPort(args[1], probePatience)
	default:
		err = errors.New("usage: ballast-start install FILE... | run REVISION | inspect NODE-ID | await-port PORT")
	}
	if err != nil {
		log.Fatal(err)
	}
}

func install(files []string) error {
	for _, file := range files {
		place, to := copyFile, filepath.Join(launch.BinDir, filepath.Base(file))
		if filepath.Dir(file) == launch.LibrariesDir {
			place = copyFolder
		}
		if err := place(file, to); err != nil {
			return fmt.Errorf("copying %s from Ballast's image: %w", file, err)
		}
	}
	return nil
}

func copyFolder(from, to string) error {
	return errors.Join(os.RemoveAll(to), os.CopyFS(to, os.DirFS(from)))
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o755)
	if err != nil {
		return errors.Join(err, source.Close())
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close(), source.Close())
}

// runSupervised returns only if it could not start the node.
func runSupervised(revision string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	code, err := supervise(exec.Command(self, "launch", revision), os.Stdout, "/dev/termination-log")
	if err == nil {
		os.Exit(code)
	}
	return err
}

func run(ctx context.Context, revision string) error {
	text, err := await(filepath.Join(launch.ConfigDir, launch.RecordKey(revision)))
	if err != nil {
		return err
	}
	var record struct {
		Plan launch.Plan `json:"plan"`
	}
	if err := json.Unmarshal([]byte(text), &record); err != nil {
		return fmt.Errorf("reading revision %s: %w", revision, err)
	}
	plan := &record.Plan
	placement, err := place(plan)
	if err != nil {
		return err
	}
	if err := checkBlank(launch.ConfigDir, plan); err != nil {
		return err
	}
	// A revision from before the quorum was converted would let an empty disk vote.
	if _, err := os.Stat(filepath.Join(launch.ConfigDir, launch.KeyControllers)); err == nil {
		plan.DynamicQuorum = true
		delete(plan.Settings, "controller.quorum.voters")
	}
	if plan.DynamicQuorum {
		if plan.Settings["controller.quorum.bootstrap.servers"], err = await(filepath.Join(launch.ConfigDir, launch.KeyControllers)); err != nil {
			return err
		}
	}
	if err := empty(launch.ScratchDir); err != nil {
		log.Printf("some files in %s could not be removed: %v", launch.ScratchDir, err)
	}
	server := plan.Server(placement)
	files, err := plan.WithSecrets(server, os.DirFS(launch.SecretsDir))
	if err != nil {
		return err
	}
	if _, err := os.Stat(server["plugin.path"]); plan.Mode == launch.ModeConnect && err != nil {
		delete(server, "plugin.path") // The worker would log an error for it.
	}
	files[serverConfig], files[securityFile] = launch.Properties(server), dnsCaching
	maps.Copy(files, plan.Files)
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(launch.ScratchDir, name), []byte(content), 0o600); err != nil {
			return err
		}
	}
	java, err := exec.LookPath("java")
	if err != nil {
		return fmt.Errorf("the Kafka image must have java on its PATH: %w", err)
	}
	program, err := prepare(ctx, java, plan)
	if err != nil {
		return err
	}
	args := slices.Concat(
		[]string{java, "-Djava.security.properties=" + filepath.Join(launch.ScratchDir, securityFile)},
		plan.JVM, strings.Fields(os.Getenv("KAFKA_OPTS")),
		[]string{"-cp", classPathOf(plan)}, program)
	log.Printf("starting node %d on revision %s", plan.NodeID, revision)
	return syscall.Exec(java, args, os.Environ())
}

func classPathOf(plan *launch.Plan) string {
	entries := []string{classPath}
	for _, library := range plan.Libraries {
		entries = append(entries, filepath.Join(launch.BinDir, library, "*"))
	}
	// An empty entry would stand for the working directory.
	if own := strings.Trim(os.Getenv("CLASSPATH"), ": \n"); plan.ReadsClassPath && own != "" {
		entries = append(entries, own)
	}
	return strings.Join(entries, ":")
}

// prepare readies the volumes, and returns the main class with its arguments.
func prepare(ctx context.Context, java string, plan *launch.Plan) ([]string, error) {
	kafka := []string{"kafka.Kafka", filepath.Join(launch.ScratchDir, serverConfig)}
	switch plan.Mode {
	case launch.ModeConnect:
		return []string{"org.apache.kafka.connect.cli.ConnectDistributed", kafka[1]}, nil
	case launch.ModeEnsemble:
		members, err := await(filepath.Join(launch.ConfigDir, launch.KeyMembers))
		if err != nil {
			return nil, err
		}
		if _, err := os.Stat(filepath.Join(plan.LogDirs[0], "myid")); errors.Is(err, fs.ErrNotExist) {
			if err := awaitFormatting(launch.ConfigDir); err != nil {
				return nil, err
			}
		}
		if host := ownHost(members, plan.NodeID); host != "" {
			own, err := net.InterfaceAddrs()
			if err != nil {
				return nil, fmt.Errorf("reading the pod's addresses: %w", err)
			}
			awaitOwnName(ctx, host, own, net.DefaultResolver.LookupIP)
		}
		if _, err := os.Stat(filepath.Join(launch.ConfigDir, launch.KeyCopyFirst)); err == nil {
			plan.JVM = append(plan.JVM, "-Dzookeeper.db.autocreate=false")
		}
		config, err := prepareMember(plan, members)
		return []string{"org.apache.zookeeper.server.quorum.QuorumPeerMain", config}, err
	case launch.ModeZooKeeperBroker:
		// There is nothing to format, and Kafka itself checks the cluster id against ZooKeeper's.
		anyNew, err := checkVolumes(plan.LogDirs, "", plan.NodeID)
		if err == nil && anyNew {
			err = awaitFormatting(launch.ConfigDir)
		}
		if _, absent := os.Stat(filepath.Join(launch.ConfigDir, launch.KeyRolledBack)); err == nil && absent == nil && plan.Settings["controller.quorum.voters"] == "" {
			err = forgetKRaft(plan.LogDirs)
		}
		return kafka, err
	}
	return kafka, prepareVolumes(ctx, java, plan)
}

func place(plan *launch.Plan) (placement launch.Placement, err error) {
	if plan.RackVariable != "" {
		if placement.Rack = os.Getenv(plan.RackVariable); placement.Rack == "" {
			return placement, fmt.Errorf("the variable %s, which should hold the rack, is empty", plan.RackVariable)
		}
	}
	if plan.RackLabel != "" {
		if placement.Rack, err = await(filepath.Join(launch.PodInfoDir, launch.FileRack)); err != nil {
			return placement, err
		}
	}
	if plan.NeedsNodeAddress() {
		placement.NodeAddresses, err = await(filepath.Join(launch.PodInfoDir, launch.FileNodeAddresses))
	}
	return placement, err
}

// await reads a file once the kubelet has filled it. There is no deadline: exiting would only add a back-off.
func await(file string) (string, error) {
	for attempt := 0; ; attempt++ {
		content, err := os.ReadFile(file)
		if len(content) > 0 || err != nil && !errors.Is(err, fs.ErrNotExist) {
			return string(content), err
		}
		if attempt == 0 {
			log.Printf("waiting for the operator to provide %s", file)
		}
		time.Sleep(200 * time.Millisecond)
	}
}
