"""Works out what code does when it runs."""
