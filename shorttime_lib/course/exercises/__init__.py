"""The checks behind the lessons' exercises, a module a lesson."""
