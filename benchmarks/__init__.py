"""Races axial against its peers and the memory limit. Start it with run.sh."""
