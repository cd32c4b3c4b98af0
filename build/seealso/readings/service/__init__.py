"""What the build takes from the service's table: events, readings and discovered items."""
