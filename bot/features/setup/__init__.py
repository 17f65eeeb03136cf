"""Getting a community going: the welcome, the Set Up form, and the card that shows its plans."""
