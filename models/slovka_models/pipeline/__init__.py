"""A text's way to its answers: `routing` asks the solvers, and `concluding` weighs them."""
