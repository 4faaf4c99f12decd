"""MUTAG, test inputs, probes, models and figures for hw6."""
