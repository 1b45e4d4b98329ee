"""Staff in the back office: their import, their inbox items, and where they have dealt."""
