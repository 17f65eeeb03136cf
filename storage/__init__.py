"""The database: its schema, migrations, live games and results."""
