"""The parts from which games are assembled."""
