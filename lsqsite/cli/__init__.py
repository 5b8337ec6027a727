"""The `lsqsite` command."""
