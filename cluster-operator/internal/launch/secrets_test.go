package launch

import (
	"testing"
	"testing/fstest"
)

func TestSecretsArePutTogetherInThePod(t *testing.T) {
	mounted := fstest.MapFS{"user/password": {Data: []byte("a\"; b=\\c\r\n")}, "ca/a.crt": {Data: []byte("A")}, "ca/b.crt": {Data: []byte("B\n")}, "ca/..data/a.crt": {}}
	plan := Plan{Secrets: []Secret{
		{Key: "jaas", Pieces: []Piece{{Text: "password=", Secret: "user", Keys: "password", Quoted: true}, {Text: ";"}}},
		{File: "ca.pem", Pieces: []Piece{{Secret: "ca", Keys: "*"}}},
	}}
	server := map[string]string{}
	if files, err := plan.WithSecrets(server, mounted); err != nil || files["ca.pem"] != "A\nB\n" || server["jaas"] != `password="a\"; b=\\c";` {
		t.Errorf("%q, %q, %v", files, server, err)
	}
	if _, err := (Secret{Pieces: []Piece{{Secret: "user", Keys: "pasword"}}}).Resolve(mounted); err == nil {
		t.Error("a key that is missing gives an empty value")
	}
}

func TestAValueStaysOneWordOfAPropertiesFile(t *testing.T) {
	secret := Secret{Pieces: []Piece{{Secret: "s", Keys: "user", Escaped: true}, {Text: " ", Secret: "s", Keys: "password", Escaped: true}}}
	text, err := secret.Resolve(fstest.MapFS{"s/user": {Data: []byte("\ufeffa b\r\n")}, "s/password": {Data: []byte("é\nadmin x\\")}})
	if read, readErr := ReadProperties(text); err != nil || readErr != nil || len(read) != 1 || read["a b"] != "é\nadmin x\\" {
		t.Errorf("%q is read as %q: %v, %v", text, read, err, readErr)
	}
}
