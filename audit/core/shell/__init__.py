"""The frame around every page of the back office: the menu, the search box and the first page.

Each capability says in its own `navigation.py` what it adds to them.
"""
