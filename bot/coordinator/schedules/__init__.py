"""Games that open by themselves at set times."""
