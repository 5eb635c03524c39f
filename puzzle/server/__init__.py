"""The HTTP server: the API's routes, and the application that joins them to the site and to sharing."""
