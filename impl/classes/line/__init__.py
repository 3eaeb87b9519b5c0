"""Thresholds and intervals on the line."""
