package observe

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

var metadataRecord = regexp.MustCompile(`(?m)^\| offset: \d+ CreateTime: (\d+) .*?"type":"(\w+)"`)

// MetadataRecords returns the types of the records that Kafka added to its metadata log in a stretch of time, as
// Kafka's own tool reads them from one of the cluster's volumes. That of the newest release reads the others' logs too.
func MetadataRecords(ctx context.Context, c *cluster.Cluster, from, to time.Time) ([]string, error) {
	volumes, err := c.Volumes(ctx)
	if err != nil {
		return nil, err
	}
	var segments []string
	for i := 0; i < len(volumes) && len(segments) == 0; i++ {
		segments = metadataSegments(volumes[i].Dir)
	}
	dump, err := lab.KafkaTool(ctx, "4.4.0", "DumpLogSegments", "--cluster-metadata-decoder", "--files", strings.Join(segments, ","))
	if err != nil {
		return nil, err
	}
	out, err := dump.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("dumping the metadata log: %w\n%.2000s", err, out)
	}
	var types []string
	for _, match := range metadataRecord.FindAllSubmatch(out, -1) {
		millis, err := strconv.ParseInt(string(match[1]), 10, 64)
		if err != nil {
			return nil, err
		}
		if at := time.UnixMilli(millis); at.After(from) && at.Before(to) {
			types = append(types, string(match[2]))
		}
	}
	if len(types) == 0 { // Even an idle quorum writes twice a second.
		return nil, fmt.Errorf("the metadata log in %v has no record from that time", segments)
	}
	return types, nil
}
