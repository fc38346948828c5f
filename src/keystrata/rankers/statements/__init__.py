"""The style "statements": what an English text says about things, such as "never arrived".

`roles` gives each word its part, `parse` finds candidates by the `grammar`, a small network scores
them from their `features`, and `choice` keeps the best that do not overlap.
"""

from keystrata.rankers.statements.model import load_statements, sheds_negation

__all__ = ["load_statements", "sheds_negation"]
