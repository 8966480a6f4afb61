"""What is written on a sheet: creation, corrections, gear, money and effects."""
