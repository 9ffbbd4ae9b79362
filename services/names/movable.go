package names

// KeyMovable starts the key of an urgent certificate restart whose pod is on a cordoned node, and would find another.
const KeyMovable = KeyExpiring + "movable-"

// KeyLost starts the key of a wipe whose volumes are gone already. Like a drain, it waits for no pause or window.
const KeyLost = "lost-"
