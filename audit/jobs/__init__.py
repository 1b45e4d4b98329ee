"""What the background jobs share. The jobs themselves are in `audit.tasks`."""
