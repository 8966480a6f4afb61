"""The push socket. It carries only "revision N"; the page then refetches as usual."""
