"""The trail: hash-chained streams of events, one for each table and one for the house."""
