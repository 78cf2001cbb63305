"""State, events and rules that every game shares. No I/O, no clock, no dice."""
