"""The limits on one request. Each is a setting: `max_dice` is FEATROLL_MAX_DICE."""

from pydantic import BaseModel, PositiveFloat, PositiveInt

from featroll.core.errors import LimitExceeded

KIB = 1024
MIB = 1024 * KIB


class Limits(BaseModel):
    max_body_bytes: PositiveInt = 256 * KIB
    max_head_bytes: PositiveInt = 16 * KIB
    max_read_seconds: PositiveFloat = 60
    max_import_bytes: PositiveInt = 8 * MIB
    max_import_rows: PositiveInt = 10_000
    max_import_seconds: PositiveFloat = 120
    max_answer_bytes: PositiveInt = 16 * MIB
    max_bytes_in_flight: PositiveInt = 64 * MIB
    max_operations: PositiveInt = 100
    max_dice: PositiveInt = 5_000
    max_scene_dice: PositiveInt = 50_000
    max_scene_bytes: PositiveInt = MIB
    max_simulation_steps: PositiveInt = 600_000
    max_simulation_seconds: PositiveFloat = 120
    max_work_seconds: PositiveFloat = 2
    max_sheet_bytes: PositiveInt = 64 * KIB
    max_query_length: PositiveInt = 64 * KIB
    max_query_tokens: PositiveInt = 8_000
    max_query_depth: PositiveInt = 20
    max_query_fields: PositiveInt = 10_000
    max_field_repeats: PositiveInt = 20
    max_introspection_fields: PositiveInt = 500
    # Every field has its own bounds in the schema. These three can only tighten them.
    max_string_length: PositiveInt | None = None
    max_list_length: PositiveInt | None = None
    max_integer: PositiveInt | None = None

    @property
    def most_import_answer_bytes(self) -> int:
        """Sheets as JSON are several times the size of the roster that they came from."""
        return max(self.max_answer_bytes, 6 * self.max_import_bytes)

    def exceeded(self, limit: str, what: str, field: str | None = None) -> LimitExceeded:
        """The refusal for going past the limit named `limit`; `what` says what there was too much of."""
        return LimitExceeded(f"{what}: the limit is {getattr(self, limit):,} (FEATROLL_{limit.upper()}).", field)
