"""Test graphs, probes, experiments and figures for hw5."""
