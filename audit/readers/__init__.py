"""Card readers in the back office: importing their code maps."""
