"""What a whole collection says. `study.py` is the way in: it names each step in turn."""
