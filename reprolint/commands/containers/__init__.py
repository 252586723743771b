"""Container engines: the images that they build, and the commands that they run in them."""
