package launch

import (
	"maps"
	"testing"
	"unicode/utf8"
)

func TestAPropertiesFileAsPeopleWriteIt(t *testing.T) {
	got, err := ReadProperties("# a \\\n a = 1 \r\n! b\n\nb:2\rc 3\nd\ne = x, \\\n     y\nf\\ g==\\u00e9\\t\\\\\na=last\nh=\\")
	want := map[string]string{"a": "last", "b": "2", "c": "3", "d": "", "e": "x, y", "f g": "=é\t\\", "h": ""}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := ReadProperties("\nfile=C:\\users"); err == nil || err.Error()[:6] != "line 2" {
		t.Errorf("a path from Windows: %v", err)
	}
}

// What is written is read back exactly, and so is whatever was read from any file.
func FuzzProperties(f *testing.F) {
	for _, seed := range [][2]string{{"a", "b"}, {"", ""}, {"#a b:=", " \\\n😀"}, {`\u12`, `\`}, {"a=\\\n\n b", `\ud83d`}, {`\u+123`, "\x00"}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, key, value string) {
		values, err := ReadProperties(key + "\n" + value)
		if err != nil {
			values = map[string]string{}
		}
		if utf8.ValidString(key) && utf8.ValidString(value) {
			values[key] = value
		}
		if got, err := ReadProperties(Properties(values)); err != nil || !maps.Equal(got, values) {
			t.Errorf("%q was read back as %q, %v", values, got, err)
		}
	})
}
