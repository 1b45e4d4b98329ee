"""Staff in the back office: their import, their licences, and how each dealer does and trains."""
