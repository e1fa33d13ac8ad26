"""The app on one device: what runs in the browser's worker, in place of the server."""
