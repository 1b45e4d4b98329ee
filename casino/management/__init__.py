"""Django's commands, where Pitbook changes one."""
