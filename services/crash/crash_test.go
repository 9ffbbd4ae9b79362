package crash

import (
	"strings"
	"testing"
	"unicode/utf8"
)

const frames = "\tat kafka.Kafka$.main(Kafka.scala:97)\n\t... 8 more\n"

var logs = map[string]string{
	"Exception in thread \"main\" java.lang.ExceptionInInitializerError\n" + frames + "Caused by: org.apache.logging.log4j.core.config.ConfigurationException: No name\n" + frames: "org.apache.logging.log4j.core.config.ConfigurationException: No name",

	"2030-01-01T00:00:00,000 ERROR [main] kafka.Kafka$: Exiting Kafka due to fatal exception\norg.apache.kafka.common.KafkaException: Failed to load\n" + frames +
		"Caused by: java.io.IOException: gone\n" + frames + "2030-01-01T00:00:01,000 INFO [hook] kafka.Server: shutting down\n" +
		"2030-01-01T00:00:01,000 WARN [hook] kafka.Server: closing\njava.io.EOFException: late\n" + frames: "org.apache.kafka.common.KafkaException: Failed to load, caused by java.io.IOException: gone",

	"ballast-start: 2030/01/01 00:00:00 starting node 0\nUnrecognized VM option 'Foo'\nError: Could not create the Java Virtual Machine.\nError: A fatal exception has occurred. Program will exit.\n": "Unrecognized VM option 'Foo'",

	"org.apache.kafka.common.config.ConfigException: Invalid value x\n" + frames + "ballast-start: 2030/01/01 00:00:00 formatting the volumes: exit status 1\n": "org.apache.kafka.common.config.ConfigException: Invalid value x",

	"Error occurred during initialization of VM\nToo small maximum heap\n":              "Too small maximum heap",
	"12:00 INFO fine\nTerminating due to java.lang.OutOfMemoryError: Java heap space\n": "java.lang.OutOfMemoryError: Java heap space",
	"12:00 ERROR [a] Shutdown broker because all log dirs have failed\n12:00 INFO bye":  "12:00 ERROR [a] Shutdown broker because all log dirs have failed",
	"ballast-start: 2030/01/01 00:00:00 /data belongs to node 7\n":                      "ballast-start: 2030/01/01 00:00:00 /data belongs to node 7",
	"ger(PropertiesConfigurationBuilder.java:277)\n" + frames:                           "",
	"of a line that was cut\n12:00 INFO all is well\n":                                  "",
}

func TestCause(t *testing.T) {
	for log, want := range logs {
		if got := Cause(log); got != want || Cause(got) != got {
			t.Errorf("%s\ngives %q, and that %q; want %q", log, got, Cause(got), want)
		}
	}
}

func FuzzCause(f *testing.F) {
	for log := range logs {
		f.Add(log)
	}
	f.Add("a" + strings.Repeat("é", 400))
	f.Fuzz(func(t *testing.T, log string) {
		if got := Cause(log); len(got) > mostBytes || strings.Contains(got, "\n") || !utf8.ValidString(got) {
			t.Errorf("got %q", got)
		}
	})
}
