"""Record an agent's executions in Crivo, and ask its gate."""
