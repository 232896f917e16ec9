"""What builds the package's generated files."""
