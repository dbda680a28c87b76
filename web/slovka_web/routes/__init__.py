"""One module for each step of the job."""
