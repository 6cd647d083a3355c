"""A view and a camera in, pixels out."""
