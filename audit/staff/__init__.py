"""Staff in the back office: importing them, their licences, and where they have dealt."""
