"""What several checks need: the roles of files, and what the study does when it is run."""
