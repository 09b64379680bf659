"""Look up the values of the macro `export`, as the macro `transform` does. Nothing is learned here."""
