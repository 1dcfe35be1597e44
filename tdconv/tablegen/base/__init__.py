"""What every stage uses: positions, limits, values and types."""
