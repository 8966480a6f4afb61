"""What is worked out for a reader, and never stored: odds, forecasts, recaps and news."""
