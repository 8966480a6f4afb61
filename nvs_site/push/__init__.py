"""The push socket. It carries only a channel's "revision N"; the page then refetches."""
