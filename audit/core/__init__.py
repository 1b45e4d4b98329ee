"""What every capability stands on: documents, jobs, the search tables, forms and routes."""
