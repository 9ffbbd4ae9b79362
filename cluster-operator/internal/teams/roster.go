package teams

import (
	"encoding/json"
	"time"
)

const (
	// MaxUsers is how many names a roster holds. At their longest, that is still within a ConfigMap.
	MaxUsers = 2000
	// lingering is how long a name stays after its user has left. A broker that lags may not yet show all there is to remove.
	lingering = 30 * time.Second
)

// Roster has the users that Ballast has made for one namespace, by their names in Kafka. A name is entered before
// anything is made for it, and is revoked from here: the team may have removed the KafkaUser, finalizer and all.
type Roster map[string]Entry

// Entry is stored, so a field may be added but never changed.
type Entry struct {
	// CertifiedUntil is when the last certificate that the team may have for the name expires. Kafka cannot revoke one,
	// so until then the name is given to nobody else.
	CertifiedUntil time.Time `json:"certifiedUntil,omitzero"`
	// Left is when the name was first found to be deleted or revoked.
	Left time.Time `json:"left,omitzero"`
}

// ParseRoster reads what String wrote. Anything else is as good as deleted, and is made again from the KafkaUsers.
func ParseRoster(text string) (roster Roster) {
	if json.Unmarshal([]byte(text), &roster) != nil || roster == nil {
		return Roster{}
	}
	return roster
}

func (r Roster) String() string {
	text, _ := json.Marshal(r) // Strings and these times cannot fail.
	return string(text)
}

// Has reports whether a name has been entered.
func (r Roster) Has(name string) bool {
	_, entered := r[name]
	return entered
}

// Enter adds a name if there is room, or takes back that it has left. It never shortens CertifiedUntil.
func (r Roster) Enter(name string, certifiedUntil time.Time) {
	entry, entered := r[name]
	if entry.Left = (time.Time{}); certifiedUntil.After(entry.CertifiedUntil) {
		entry.CertifiedUntil = certifiedUntil.UTC()
	}
	if entered || len(r) < MaxUsers {
		r[name] = entry
	}
}

// Leave notes that a name is to have nothing in Kafka, and forgets it once that is sure and no certificate is valid.
// It reports whether Kafka should be looked at again soon.
func (r Roster) Leave(name string, inKafka bool, now time.Time) (soon bool) {
	entry := r[name]
	if entry.Left.IsZero() {
		entry.Left = now.UTC().Truncate(time.Second)
	}
	r[name], soon = entry, inKafka || now.Sub(entry.Left) < lingering
	if !soon && now.After(entry.CertifiedUntil) {
		delete(r, name)
	}
	return soon
}
