package launch

// Used holds, by log directory, the UID of the PVC on which the node has run. Such a directory is never formatted again.
type Used map[string]string

// BlankVolumes begins ballast-start's refusal to format them. Their UIDs follow.
const BlankVolumes = "volumes that have held data are now empty"
