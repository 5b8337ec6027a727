"""What the two workers call: one serves the labs and exercises, and the other runs readers' programs."""
