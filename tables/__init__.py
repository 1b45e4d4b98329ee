"""The floor: staff, devices, tables, shifts, the API, and the trail's one writer."""
