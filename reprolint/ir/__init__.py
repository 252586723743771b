"""The one form that every language is lowered to."""
