"""What other capabilities may use of this one, besides its events."""

from audit.reviews.wording import people_in, review_cause, review_section, review_subject

__all__ = ["people_in", "review_cause", "review_section", "review_subject"]
