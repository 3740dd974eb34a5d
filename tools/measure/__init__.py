"""The steps of tools/benchmark."""
