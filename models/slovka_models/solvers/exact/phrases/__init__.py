"""The rules for values and for what is said of them, which every task shares."""
