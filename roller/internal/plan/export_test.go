package plan

const (
	NeighbourWait = neighbourWait
	RivalWait     = rivalWait
	CoolDown      = coolDown
)
