"""Tables, queries and migrations: one set of them for SQLite and PostgreSQL."""
