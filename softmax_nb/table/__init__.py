"""A reader's own file as features and labels, for chapter 17. pandas and Babel do the reading."""

from .examples import Table

__all__ = ["Table"]
