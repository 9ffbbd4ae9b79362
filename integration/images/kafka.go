package images

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

var (
	//go:embed kafka.pom.xml
	kafkaPOM string
	//go:embed rehearse.sh
	rehearsal string
	//go:embed standins/search.c
	muslSearch string
	//go:embed standins/tool.sh
	toolScript string
)

const (
	mavenDependencyPlugin = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1"

	// javaPackage is from conda-forge, and has the major version of the official image's Java.
	javaPackage = "openjdk=21.0.10"

	javaHome    = "/opt/java/openjdk"
	kafkaLibs   = "/opt/kafka/libs"
	javaModules = "java.se,jdk.crypto.ec,jdk.httpserver,jdk.management,jdk.management.agent,jdk.naming.dns,jdk.net," +
		"jdk.security.auth,jdk.unsupported,jdk.zipfs"
	// javaOptions suit many short-lived JVMs on few cores. They are built into the runtime, and name no collector, so
	// that no option or variable of a pod clashes with them.
	javaOptions = "-XX:+NeverActAsServerClassMachine -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xshare:auto"
	// javaDNS is for pods, which change their addresses at every restart.
	javaDNS = "\nnetworkaddress.cache.ttl=1\nnetworkaddress.cache.negative.ttl=0\n"
)

// Kafka is the lab's stand-in for the image apache/kafka: the same jars, paths, user and major version of Java, and
// musl's way with DNS search lists. Its Java is tuned to start quickly, which none of Ballast's own images or flags are.
type Kafka struct {
	version string
	dir     string
}

// NewKafka names a version's place in the cache. A change to the recipe gives it a new place.
func NewKafka(version string) (Kafka, error) {
	if !regexp.MustCompile(`^\d+\.\d+\.\d+$`).MatchString(version) {
		return Kafka{}, fmt.Errorf("%q is not a Kafka version such as 4.4.0", version)
	}
	cache, err := cacheDir()
	recipe := sha256.Sum256([]byte(kafkaPOM + rehearsal + muslSearch + toolScript + javaPackage + javaModules + javaOptions + javaDNS))
	return Kafka{version, filepath.Join(cache, fmt.Sprintf("kafka-%s-%x", version, recipe[:4]))}, err
}

func cacheDir() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "ballast"), err
}

// Archive is the image, once it is built.
func (k Kafka) Archive() string { return filepath.Join(k.dir, "image.tar") }

func (k Kafka) root(elem ...string) string {
	return filepath.Join(append([]string{k.dir, "root"}, elem...)...)
}

// ClassPath is that of Kafka's jars on this machine.
func (k Kafka) ClassPath() string { return k.root(kafkaLibs, "*") }

// Java runs the image's runtime on this machine, with Kafka on its class path.
func (k Kafka) Java(ctx context.Context, args ...string) *exec.Cmd {
	// The class data archive fits only the image's paths, and Java would say so in the tool's output.
	return exec.CommandContext(ctx, k.root(javaHome, "bin", "java"), append([]string{"-Xshare:off", "-cp", k.ClassPath()}, args...)...)
}

// Build makes the Archive. It needs root.
func (k Kafka) Build(ctx context.Context) error {
	if err := errors.Join(os.RemoveAll(k.dir), os.MkdirAll(k.root(), 0o755)); err != nil {
		return err
	}
	for _, step := range []func(context.Context) error{k.fetchJars, k.linkJava, k.addSystem, k.addStandIns, k.archiveClasses} {
		if err := step(ctx); err != nil {
			return fmt.Errorf("building the image of Kafka %s: %w", k.version, err)
		}
	}
	files, err := Tree(k.root())
	if err != nil {
		return err
	}
	image, err := assemble(files, architecture(), v1.Config{
		User: "appuser",
		Env:  []string{"PATH=" + javaHome + "/bin:/bin", "JAVA_HOME=" + javaHome, "LANG=C.UTF-8"},
	})
	if err != nil {
		return err
	}
	return Save(k.Archive(), "docker.io/apache/kafka:"+k.version, image)
}

// withMirrorMaker are the versions whose stand-in has MirrorMaker's jars, as every official image does.
var withMirrorMaker = []string{"4.3.1"}

func (k Kafka) fetchJars(ctx context.Context) error {
	profiles := "log4j2"
	if strings.HasPrefix(k.version, "3.") {
		profiles = "reload4j"
	}
	if slices.Contains(withMirrorMaker, k.version) {
		profiles += ",mirror"
	}
	pom := filepath.Join(k.dir, "pom.xml")
	if err := os.WriteFile(pom, []byte(kafkaPOM), 0o644); err != nil {
		return err
	}
	_, err := output(exec.CommandContext(ctx, "mvn", "--batch-mode", "--quiet", "--file", pom, "-P", profiles, "-Dkafka="+k.version,
		mavenDependencyPlugin+":copy-dependencies",
		"-DincludeScope=runtime", "-DoutputDirectory="+k.root(kafkaLibs)))
	return err
}

func (k Kafka) linkJava(ctx context.Context) error {
	jlink, err := fetchJlink(ctx)
	if err != nil {
		return err
	}
	_, err = output(exec.CommandContext(ctx, jlink, "--add-modules", javaModules, "--no-header-files", "--no-man-pages",
		"--add-options="+javaOptions, "--output", k.root(javaHome)))
	if err != nil {
		return err
	}
	security := k.root(javaHome, "conf", "security", "java.security")
	settings, err := os.ReadFile(security)
	if err != nil {
		return err
	}
	return os.WriteFile(security, append(settings, javaDNS...), 0o644)
}

func fetchJlink(ctx context.Context) (string, error) {
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	prefix := filepath.Join(cache, strings.ReplaceAll(javaPackage, "=", "-"))
	jlink := filepath.Join(prefix, "lib", "jvm", "bin", "jlink")
	if _, err := os.Stat(jlink); err == nil {
		return jlink, nil
	}
	// Its dependencies are for fonts, sound and windows.
	_, err = output(exec.CommandContext(ctx, "micromamba", "create", "--quiet", "--yes", "--prefix", prefix, "--no-deps",
		"--override-channels", "--channel", "conda-forge", javaPackage))
	return jlink, err
}

// addStandIns adds what the lab's packages lack: musl's search rule, and the scripts that the manual runs.
func (k Kafka) addStandIns(ctx context.Context) error {
	const library = "/lib/musl-search.so"
	compiler := exec.CommandContext(ctx, "cc", "-shared", "-fPIC", "-O", "-o", k.root(library), "-x", "c", "-")
	compiler.Stdin = strings.NewReader(muslSearch)
	_, err := output(compiler)
	for _, tool := range []string{"console-producer", "console-consumer", "topics"} {
		err = errors.Join(err, os.WriteFile(k.root("opt/kafka/bin", "kafka-"+tool+".sh"), []byte(toolScript), 0o755))
	}
	return errors.Join(err, os.WriteFile(k.root("etc", "ld.so.preload"), []byte(library+"\n"), 0o644))
}

// addSystem adds a shell, the user, and the shared libraries that Java and Kafka's compression codecs load.
func (k Kafka) addSystem(ctx context.Context) error {
	needs := []string{k.root(javaHome, "bin", "java")}
	for _, library := range []string{"server/libjvm.so", "libzip.so", "libnet.so", "libnio.so", "libinstrument.so"} {
		needs = append(needs, k.root(javaHome, "lib", library))
	}
	listing, err := output(exec.CommandContext(ctx, "ldd", needs...))
	if err != nil {
		return err
	}
	for _, match := range regexp.MustCompile(`(/\S+) \(0x`).FindAllStringSubmatch(listing, -1) {
		libraries := []string{match[1]}
		if dir, file := filepath.Split(match[1]); file == "libc.so.6" {
			libraries = append(libraries, dir+"libpthread.so.0", dir+"libdl.so.2", dir+"librt.so.1")
		}
		for _, library := range libraries {
			if !strings.HasPrefix(library, k.root()) {
				err = errors.Join(err, copyFile(library, k.root(library)))
			}
		}
	}
	for _, dir := range []string{"etc", "lib", "proc", "tmp", "home/appuser", "opt/kafka/bin", "opt/kafka/config"} {
		err = errors.Join(err, os.MkdirAll(k.root(dir), 0o755))
	}
	return errors.Join(err, installBusybox(k.root()),
		os.Chmod(k.root("tmp"), 0o777|os.ModeSticky),
		os.WriteFile(k.root("etc", "passwd"), []byte("root:x:0:0::/:/bin/sh\nappuser:x:1000:1000::/home/appuser:/bin/sh\n"), 0o644),
		os.WriteFile(k.root("etc", "group"), []byte("root:x:0:\nappuser:x:1000:\n"), 0o644),
		os.WriteFile(k.root("etc", "nsswitch.conf"), []byte("hosts: files dns\n"), 0o644))
}

// archiveClasses gives the runtime a class data archive of Kafka, which shortens every start. Java uses it only if
// the jars have the same paths, times and order as when it was made, so it is made inside the image's root. The order
// is the file system's: with the cache and the lab on different ones, Java starts without the archive.
func (k Kafka) archiveClasses(ctx context.Context) error {
	if k.version < "3.8" {
		return nil // It lacks the rehearsal's tools.
	}
	jars, err := filepath.Glob(k.root(kafkaLibs, "*"))
	for _, jar := range jars {
		err = errors.Join(err, os.Chtimes(jar, fileTime, fileTime))
	}
	scratch := filepath.Join(k.dir, "rehearsal")
	if err := errors.Join(err, os.Mkdir(scratch, 0o755)); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	rehearse := exec.CommandContext(ctx, "unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc",
		"bash", "-c", rehearsal, "rehearse.sh", k.root())
	rehearse.Dir = scratch
	if _, err := output(rehearse); err != nil {
		return err
	}
	if err := os.Rename(filepath.Join(scratch, "classes.txt"), k.root("classes.txt")); err != nil {
		return err
	}
	_, err = output(exec.CommandContext(ctx, "unshare", "--pid", "--fork", "--kill-child", "--mount-proc", "--root", k.root(),
		javaHome+"/bin/java", "-Xshare:dump", "-XX:SharedClassListFile=/classes.txt", "-cp", kafkaLibs+"/*"))
	return errors.Join(err, os.Remove(k.root("classes.txt")), os.RemoveAll(scratch))
}
