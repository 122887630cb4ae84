"""The Table screen: starting a game, looking at it, and playing it."""
