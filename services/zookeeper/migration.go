package zookeeper

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/go-zookeeper/zk"
)

const controllerNode, migrationNode = "/controller", "/migration"

// Migration is what Kafka has noted in ZooKeeper of a migration to KRaft.
type Migration struct {
	// ByBroker and ByKRaft say who is Kafka's controller. During an election neither is.
	ByBroker, ByKRaft bool
	// Begun says that a controller has made its note. Offset is how much of the KRaft log ZooKeeper also has, and is
	// above 0 only once the metadata has been copied.
	Begun  bool
	Offset int64
	// Brokers is how many are registered in ZooKeeper, as only those that use it are.
	Brokers int
}

// Migration asks the ensemble's leader.
func (e Ensemble) Migration(ctx context.Context, leader int32) (m Migration, err error) {
	err = e.session(ctx, leader, func(session *zk.Conn) error {
		m, _, err = readMigration(session)
		return err
	})
	return m, err
}

// ForgetMigration lets a broker become the controller again, and makes the next migration copy the metadata afresh. No
// KRaft controller may be running.
func (e Ensemble) ForgetMigration(ctx context.Context, leader int32) error {
	return e.session(ctx, leader, func(session *zk.Conn) error {
		m, controller, err := readMigration(session)
		if err == nil && m.ByKRaft {
			err = session.Delete(controllerNode, controller.Version)
		}
		if err == nil && m.Begun {
			err = session.Delete(migrationNode, -1)
		}
		return err
	})
}

func readMigration(session *zk.Conn) (m Migration, controller *zk.Stat, err error) {
	// A broker's claim ends with its session, and a KRaft controller's stays.
	claimed, controller, err := session.Exists(controllerNode)
	if err != nil {
		return m, nil, fmt.Errorf("reading %s: %w", controllerNode, err)
	}
	m.ByBroker, m.ByKRaft = claimed && controller.EphemeralOwner != 0, claimed && controller.EphemeralOwner == 0
	brokers, _, err := session.Children("/brokers/ids")
	if err != nil {
		return m, nil, fmt.Errorf("listing the brokers: %w", err)
	}
	m.Brokers = len(brokers)
	var note struct {
		Offset int64 `json:"kraft_metadata_offset"`
	}
	text, _, err := session.Get(migrationNode)
	if errors.Is(err, zk.ErrNoNode) {
		return m, controller, nil
	}
	if err == nil {
		err = json.Unmarshal(text, &note)
	}
	if err != nil {
		return m, nil, fmt.Errorf("reading %s: %w", migrationNode, err)
	}
	m.Begun, m.Offset = true, note.Offset
	return m, controller, nil
}
