"""Games as environments for other libraries: `pettingzoo.env` and `openspiel.load`."""
