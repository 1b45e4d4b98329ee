"""The routes that other systems read."""
