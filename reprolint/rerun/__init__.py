"""The only code that runs a study."""
