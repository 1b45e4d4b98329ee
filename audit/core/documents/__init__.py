"""One document, in every format that it is downloaded in."""
