"""Games in progress, and the WebSocket through which pages play them."""
