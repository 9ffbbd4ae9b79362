package plugin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"
	"k8s.io/apimachinery/pkg/util/duration"
	"sigs.k8s.io/yaml"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
)

// print writes the document in the format that --output names, or else the text.
func (s *session) print(document any, text func(io.Writer)) error {
	if s.output == "" {
		text(s.stdout)
		return nil
	}
	data, err := json.MarshalIndent(document, "", "  ")
	data = append(data, '\n')
	if err == nil && s.output == "yaml" {
		data, err = yaml.JSONToYAML(data)
	}
	if err == nil {
		_, err = s.stdout.Write(data)
	}
	return err
}

// message is an API message inside a document. False and zero are spelled out, since scripts test for them.
type message struct{ proto.Message }

func (m message) MarshalJSON() ([]byte, error) {
	if !m.ProtoReflect().IsValid() {
		return []byte("null"), nil
	}
	return protojson.MarshalOptions{EmitDefaultValues: true}.Marshal(m.Message)
}

func messages[M proto.Message](list []M) []message {
	wrapped := make([]message, len(list))
	for i, m := range list {
		wrapped[i] = message{m}
	}
	return wrapped
}

// printable keeps other people's text from breaking a table or steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// table takes its header as one string with commas.
func table(w io.Writer, header string, rows [][]string) {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, strings.ReplaceAll(header, ",", "\t"))
	for _, row := range rows {
		for i := range row {
			row[i] = cmp.Or(printable(row[i]), "-")
		}
		fmt.Fprintln(columns, strings.Join(row, "\t"))
	}
	columns.Flush()
}

// word turns STATE_CATCHING_UP into CatchingUp, as the ledger and Events spell it.
func word(value fmt.Stringer) string {
	parts := strings.Split(value.String(), "_")
	if len(parts) == 1 { // A value from a newer roller, which prints as its number.
		return parts[0]
	}
	var text string
	for _, part := range parts[1:] {
		if part != "API" {
			part = part[:1] + strings.ToLower(part[1:])
		}
		text += part
	}
	return text
}

func causes(list []rollerv1.Cause) string {
	var words []string
	for _, cause := range list {
		words = append(words, word(cause))
	}
	return strings.Join(words, ",")
}

func detail(reason, text, warning string) string {
	if reason != "" && text != "" {
		reason += ": "
	}
	if text = reason + text; warning != "" {
		text = strings.TrimSpace(text + " (warning: " + warning + ")")
	}
	return text
}

func restartDetail(r *rollerv1.Restart) string {
	return detail(r.GetReason(), r.GetMessage(), r.GetWarning())
}

func age(since *timestamppb.Timestamp) string {
	if since == nil {
		return ""
	}
	return duration.HumanDuration(time.Since(since.AsTime()))
}

// downtime is from the pod's stop until its replacement was in sync.
func downtime(r *rollerv1.Restart) string {
	if r.GetStopTime() == nil || r.GetFinishTime() == nil {
		return ""
	}
	return r.GetFinishTime().AsTime().Sub(r.GetStopTime().AsTime()).Round(100 * time.Millisecond).String()
}

func finished(r *rollerv1.Restart) bool {
	return r.GetState() == rollerv1.State_STATE_DONE || r.GetState() == rollerv1.State_STATE_CANCELLED
}

func printTrouble(w io.Writer, plan *rollerv1.PlanRollResponse) {
	if text := plan.GetKafkaError(); text != "" {
		fmt.Fprintf(w, "Kafka cannot be seen: %s\n", printable(text))
	}
	if halt := plan.GetHalt(); halt != nil {
		fmt.Fprintf(w, "Rollouts halted %s ago, because %s did not come back on revision %s: %s\n",
			age(halt.GetTime()), halt.GetPod(), halt.GetRevision(), printable(halt.GetMessage()))
	}
}
