"""Forms made from the models of the files, the editors built on them, and the GM’s own library."""
