"""The browser table: a local server and the pages that it serves."""
