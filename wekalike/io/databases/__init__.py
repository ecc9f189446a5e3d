"""Tables in SQLite, PostgreSQL and MySQL, through SQLAlchemy."""
