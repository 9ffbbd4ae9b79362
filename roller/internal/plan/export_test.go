package plan

const (
	NeighbourWait = neighbourWait
	RivalWait     = rivalWait
	RetryWithin   = retryWithin
	CoolDown      = coolDown
)
