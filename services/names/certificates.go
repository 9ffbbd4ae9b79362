package names

// KeyExpiring starts the key of a certificate restart that cannot wait for a maintenance window.
const KeyExpiring = "expiring-"
