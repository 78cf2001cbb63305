"""What the command line, the shell and the web table share."""
