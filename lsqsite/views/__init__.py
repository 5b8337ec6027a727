"""From a fit to markup: the same functions draw the chapters at build time and the lab in the browser."""
