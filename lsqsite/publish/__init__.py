"""The MkDocs plugin: the browser runtime, fonts and scripts, and the checks that need the whole site."""
