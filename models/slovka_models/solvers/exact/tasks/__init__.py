"""The rules for whole instructions, one module for each family of exercises."""
