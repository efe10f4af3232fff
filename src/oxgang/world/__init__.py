"""What a campaign is made of, as frozen values."""
