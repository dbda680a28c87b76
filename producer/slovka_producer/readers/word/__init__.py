"""Word documents: worksheets with numbered exercises, and tables."""
