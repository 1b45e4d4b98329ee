"""Running the scheduled jobs, and the background jobs that pages ask for."""
