"""The Daily: three Soundalikes a day, played alone, with no table and no clock."""
