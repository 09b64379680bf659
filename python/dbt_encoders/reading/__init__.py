"""Reads text as numbers and times, for frames and files alike."""
