"""Game protection: telling luck from a leak, in shoes that have ended."""
