"""Reproduces the tables of Kadlec and Průša, "Solvers for Mathematical Word Problems in Czech".

The `literal_` modules follow the paper where the product's solvers depart from it.
"""
