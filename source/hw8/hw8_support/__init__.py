"""Test graphs, probes, experiments and figures for hw8."""
