"""PostgreSQL: finding its programs, running a private cluster, and preparing the schema."""
