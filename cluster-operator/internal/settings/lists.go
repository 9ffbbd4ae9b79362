package settings

import "strings"

// groups reads an embedded list: words under headings in square brackets.
func groups(file string) map[string][]string {
	all, heading := map[string][]string{}, ""
	for line := range strings.Lines(file) {
		switch line[0] {
		case '#':
		case '[':
			heading = strings.Trim(line, "[]\n")
		default:
			all[heading] = append(all[heading], strings.Fields(line)...)
		}
	}
	return all
}
