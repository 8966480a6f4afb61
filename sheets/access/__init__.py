"""Who sits at which table, what they may see, and what they may do."""
