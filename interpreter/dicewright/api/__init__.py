"""What the shells call. The part that public.py lists is the Python API, and the rest may change."""
