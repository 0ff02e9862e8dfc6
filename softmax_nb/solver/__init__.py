"""`fit`: from a table and its labels to the minimum of the objective, by damped Newton steps."""
