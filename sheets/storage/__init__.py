"""Between the database's rows and the rules' frozen state, in both directions."""
