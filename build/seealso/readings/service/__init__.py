"""What the build takes from the event store: events, readings and discovered items."""
