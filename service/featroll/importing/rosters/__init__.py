"""Spreadsheets and tables, with a character in each row."""
