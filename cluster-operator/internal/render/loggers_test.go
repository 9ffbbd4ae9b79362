package render_test

import (
	"strings"
	"testing"
)

func TestPredefinedLoggers(t *testing.T) {
	for loggers, test := range map[string]struct{ has, lacks string }{
		"logger.authorizer.level: DEBUG":                                 {"logger.authorizer.name=kafka.authorizer.logger\n", "logger.kafka."},
		"logger.kafka.level: TRACE":                                      {"logger.requestlogger.level=WARN\n", "logger.controller."},
		"logger.kafka.level: TRACE, logger.a.name: kafka.request.logger": {"logger.kafka.level=TRACE\n", "logger.requestlogger."},
		"logger.kafka.name: kafka.server":                                {"logger.kafka.name=kafka.server\n", "additivity"},
		"log4j.logger.kafka: DEBUG":                                      {"rootLogger.level=INFO\n", "log4j."},
	} {
		file := build(t, "small", "    config:", "    logging: {type: inline, loggers: {"+loggers+"}}\n    config:").Log4j2()
		if !strings.Contains(file, test.has) || strings.Contains(file, test.lacks) {
			t.Errorf("%s gives\n%s", loggers, file)
		}
	}
}

func TestPVCsAreMarkedNotToBePruned(t *testing.T) {
	c := build(t, "small", "    config:", "    template: {persistentVolumeClaim: {metadata: {annotations: {argocd.argoproj.io/compare-options: own}}}}\n    config:")
	got := c.PVCs(c.Brokers()[0])[0].Annotations
	if got["argocd.argoproj.io/sync-options"] != "Prune=false,Delete=false" || got["kustomize.toolkit.fluxcd.io/prune"] != "disabled" || got["argocd.argoproj.io/compare-options"] != "own" {
		t.Errorf("the annotations are %v", got)
	}
}
