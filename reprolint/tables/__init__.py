"""What is known of libraries, looked up in the tables of rules/libraries/."""
