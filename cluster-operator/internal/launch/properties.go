package launch

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

const blanks = " \t\f"

// ReadProperties reads a file as java.util.Properties does: each byte is a character, and the last value of a key wins.
func ReadProperties(file string) (map[string]string, error) {
	values := map[string]string{}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file), "\n")
	for i := 0; i < len(lines); i++ {
		line, number := strings.TrimLeft(lines[i], blanks), i+1
		if line == "" || line == `\` || line[0] == '#' || line[0] == '!' {
			continue
		}
		var entry strings.Builder
		for (len(line)-len(strings.TrimRight(line, `\`)))%2 == 1 {
			entry.WriteString(line[:len(line)-1])
			if line, i = "", i+1; i < len(lines) {
				line = strings.TrimLeft(lines[i], blanks)
			}
		}
		entry.WriteString(line)
		key, value := splitEntry(entry.String())
		key, keyOK := unescape(key)
		value, valueOK := unescape(value)
		if !keyOK || !valueOK {
			return nil, fmt.Errorf(`line %d has \u without four hexadecimal digits: write a backslash as \\`, number)
		}
		values[key] = value
	}
	return values, nil
}

func splitEntry(entry string) (key, value string) {
	for i := 0; i < len(entry); i++ {
		if entry[i] == '\\' {
			i++
		} else if strings.IndexByte(blanks+"=:", entry[i]) >= 0 {
			if value = strings.TrimLeft(entry[i:], blanks); value != "" && (value[0] == '=' || value[0] == ':') {
				value = strings.TrimLeft(value[1:], blanks)
			}
			return entry[:i], value
		}
	}
	return entry, ""
}

func unescape(text string) (_ string, ok bool) {
	var units []uint16
	for i := 0; i < len(text); i++ {
		unit := uint16(text[i])
		if text[i] == '\\' && i+1 < len(text) {
			i++
			unit = uint16(text[i])
			if control := strings.IndexByte("tnrf", text[i]); control >= 0 {
				unit = uint16("\t\n\r\f"[control])
			} else if text[i] == 'u' {
				code, err := strconv.ParseUint(text[i+1:min(i+5, len(text))], 16, 16)
				if err != nil || i+5 > len(text) {
					return "", false
				}
				unit, i = uint16(code), i+4
			}
		}
		units = append(units, unit)
	}
	return string(utf16.Decode(units)), true
}
