"""What a client and a server both know: the API's shapes, refusals, links and names."""
