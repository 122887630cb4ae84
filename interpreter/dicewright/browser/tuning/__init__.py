"""The grids and switches of the Rules screen: what they show, the changes made in them, and what those do to odds."""
