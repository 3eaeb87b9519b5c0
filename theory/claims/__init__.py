"""The statements. Each module lists its `CLAIMS`, and has a namesake in `properties.claims`."""
