"""The lab: its state, the actions that change it, and the markup that shows it."""
