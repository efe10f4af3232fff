"""The procedures of play: pure functions of a world and a dice source."""
