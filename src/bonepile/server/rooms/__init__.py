"""Tables in memory: changes run one at a time, and are stored before anybody is told."""
