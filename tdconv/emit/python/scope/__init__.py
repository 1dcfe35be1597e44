"""What one dialect's module can refer to: names, other classes and counterparts."""
