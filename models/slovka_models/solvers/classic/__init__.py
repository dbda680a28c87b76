"""The paper's pattern, SVM and sMAX solvers, with the paper's features."""
