"""The local server: it turns requests into library calls, and results into JSON."""
