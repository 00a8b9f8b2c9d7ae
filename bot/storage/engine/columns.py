"""The metadata that all tables share, and the column types for moments."""

from datetime import UTC, datetime

from sqlalchemy import BigInteger, Dialect, MetaData, TypeDecorator


class Instant(TypeDecorator[datetime]):
    """A moment as Unix seconds, since SQLite would forget a time zone."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else int(value.timestamp())

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value, UTC)


class FineInstant(TypeDecorator[datetime]):
    """A moment as Unix milliseconds."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else round(value.timestamp() * 1000)

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value / 1000, UTC)


metadata = MetaData()
