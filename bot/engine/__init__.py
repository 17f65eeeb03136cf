"""What every game is made of. It is synchronous, and is given the time and a dealer."""
