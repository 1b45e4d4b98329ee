"""Staff in the back office: their import, their licences, and where they have dealt."""
