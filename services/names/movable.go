package names

// KeyMovable starts the key of an urgent certificate restart whose pod is on a cordoned node, and would find another.
const KeyMovable = KeyExpiring + "movable-"
