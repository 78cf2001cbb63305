"""Reading the files that a user gives, and writing exports safely."""
