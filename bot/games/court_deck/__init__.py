"""What the games with Court's cards share."""
