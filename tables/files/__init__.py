"""Reading the files that people bring, and writing our own safely."""
