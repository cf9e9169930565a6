"""A sample campaign, played by the engine."""
