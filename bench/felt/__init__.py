"""As players feel it: both adapters at the platforms' limits, in virtual time."""
