"""The lab screen: curves, the policy map and single updates."""
