"""The code shared by the games that use Court's cards."""
