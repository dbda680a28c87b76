"""The parser, the solvers, their training and the bundled model."""
