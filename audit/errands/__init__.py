"""Heavy work that a page hands to the job worker, and then shows the progress of."""
