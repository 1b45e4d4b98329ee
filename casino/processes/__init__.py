"""Starting the services as child processes, and keeping them running."""
