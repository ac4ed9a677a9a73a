"""The lessons' own figures."""
