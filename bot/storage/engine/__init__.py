"""The plumbing: connections to SQLite and PostgreSQL, migrating and backing up."""
