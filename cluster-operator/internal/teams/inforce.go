package teams

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// InForce returns the Kafka's list or, with the reason for refusing that, the last accepted one, which may be nil.
func InForce(kafka *strimzi.Kafka, last List) (List, error) {
	next, err := asked(kafka, last)
	if err == nil {
		err = next.fits(kafka)
	}
	if err == nil {
		err = next.follows(last)
	}
	if err != nil {
		return last, fmt.Errorf("%s is refused, and no team gains or loses anything: %w", names.AnnotationTeams, err)
	}
	return next, nil
}

func asked(kafka *strimzi.Kafka, last List) (List, error) {
	if text, set := kafka.Annotations[names.AnnotationTeams]; set {
		return Parse(text)
	}
	if misspelt := Misspelt(kafka.Annotations, names.AnnotationTeams); len(misspelt) > 0 {
		return nil, fmt.Errorf("it is missing, and %s looks like a typo for it", misspelt[0].Path)
	}
	for _, path := range slices.Concat(kafka.UnknownFields, kafka.Spec.Unread.Fields) {
		if len(last) > 0 && (strings.HasSuffix(path, names.AnnotationTeams) || typo.Nearest(path, []string{"annotations"}) != "") {
			return nil, fmt.Errorf("it is missing, and the unknown field %.200s looks like a slip in the indentation", path)
		}
	}
	return List{}, nil
}

// Misspelt finds the annotations that seem meant for one of Ballast's, which is itself missing.
func Misspelt(annotations map[string]string, known ...string) (fields []typo.Field) {
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		meant := typo.Nearest(strings.Replace(key, "strimzi.io/", "ballast.io/", 1), known)
		if _, set := annotations[meant]; meant != "" && !set {
			fields = append(fields, typo.Field{Path: "metadata.annotations." + key, Meant: "metadata.annotations." + meant})
		}
	}
	return fields
}

// fits holds a list to the rest of its Kafka.
func (l List) fits(kafka *strimzi.Kafka) error {
	own := []string{kafka.Namespace}
	if e := kafka.Spec.EntityOperator; e != nil && e.TopicOperator != nil {
		own = append(own, e.TopicOperator.WatchedNamespace)
	}
	if e := kafka.Spec.EntityOperator; e != nil && e.UserOperator != nil {
		own = append(own, e.UserOperator.WatchedNamespace)
	}
	for _, namespace := range l.Namespaces() {
		if slices.Contains(own, namespace) {
			return fmt.Errorf("%s is the Kafka's own namespace or a watchedNamespace, which no prefix limits: remove its entry", namespace)
		}
		for _, name := range superUsers(kafka) {
			if name = Bare(name); plainName.MatchString(name) && l[namespace].covers(Users, name) {
				return fmt.Errorf("%s.users covers the super user %s", namespace, name)
			}
		}
	}
	return nil
}

// follows refuses an edit that takes away and gives in one place. That is all there is to see of a misspelt namespace
// or prefix, and someone who means it can make two edits.
func (l List) follows(last List) error {
	if now, before, found := clash(l, last); found {
		return fmt.Errorf("%s was until now for the namespace %s. If that is no typo, take it from %s in one edit, and give it to %s in the next",
			now, before.namespace, before.namespace, now.namespace)
	}
	for _, namespace := range l.Namespaces() {
		for _, kind := range kinds {
			lost, gained := last[namespace].beyond(l[namespace], kind), l[namespace].prefixes[kind]
			gained = slices.DeleteFunc(slices.Clone(gained), func(p string) bool { return slices.Contains(last[namespace].prefixes[kind], p) })
			if len(lost) > 0 && len(gained) > 0 {
				return fmt.Errorf("%s.%s has %q in place of %q. If that is no typo, add the new prefix in one edit, and remove the old one in the next",
					namespace, kind, gained[0], lost[0])
			}
		}
	}
	return nil
}
