"""Homework for nbgrader, with numbers of each student's own. `homework/` has the assignments."""
