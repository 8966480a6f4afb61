"""What a player sees in a real Chromium."""
