"""Powers: the table, what a sheet has of it, and stunts. The book that defined them is lost."""
