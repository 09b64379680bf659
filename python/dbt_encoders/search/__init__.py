"""Goes on from a proposed spec, to features that help a model. It only chooses: the macros compute what users get."""
