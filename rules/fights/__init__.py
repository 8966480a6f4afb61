"""Control Rolls, turns and attacks."""
