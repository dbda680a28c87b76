"""XLSX, XLS and ODS. Calamine reads the values, and each format has a survey of their looks."""
