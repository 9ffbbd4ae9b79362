package users

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	passwordKey = "password"
	jaasKey     = "sasl.jaas.config"
)

// SetPassword returns the data of the user's Secret, with the supplied password, else the one that it has, else a new
// one. Write that only after Apply: its sasl.jaas.config is the record of which password Kafka was given.
func (a *Account) SetPassword(supplied []byte, have map[string][]byte, inKafka bool) (map[string][]byte, error) {
	password := supplied
	if supplied == nil {
		if password = have[passwordKey]; len(password) == 0 {
			password = []byte(rand.Text())
		}
	}
	if len(password) == 0 || !utf8.Valid(password) || bytes.ContainsFunc(password, unicode.IsControl) {
		return nil, errors.New("the password is empty, or has a line break or another control character, as echo leaves without -n")
	}
	quoted := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
	jaas := fmt.Appendf(nil, `org.apache.kafka.common.security.scram.ScramLoginModule required username="%s" password="%s";`,
		quoted(a.Name), quoted(string(password)))
	if a.Password = nil; !inKafka || !bytes.Equal(jaas, have[jaasKey]) {
		a.Password = password
	}
	return map[string][]byte{passwordKey: password, jaasKey: jaas}, nil
}
