"""Reading a roster: a spreadsheet's rows as the lines that make its Actors."""
