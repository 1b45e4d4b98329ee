"""Each dealer against the house: the list of dealers, and a page for each."""
