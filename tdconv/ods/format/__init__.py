"""Assembly formats: parsing them, checking them, and finding their hazards."""
