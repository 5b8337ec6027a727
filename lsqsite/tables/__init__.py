"""From a file or pasted text to columns of exact numbers, for the lab and the command alike."""
