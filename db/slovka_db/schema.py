"""The tables. Change them together with a migration in `migrations/versions`.

Times are Unix seconds by the database's clock. JSON is stored as text on both databases.
"""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

REVISION = "0008"

metadata = MetaData()

# A query must repeat these very words to use the index `doubtful_outcomes`.
IS_DOUBTFUL = text("verdict IN ('key_suspect', 'invalid', 'disagrees')")

banks = Table(
    "banks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
)

bank_versions = Table(
    "bank_versions",
    metadata,
    Column("id", Integer, primary_key=True),
    # A version joins its bank only when it is whole; until then nothing shows it.
    Column("bank_id", ForeignKey("banks.id")),
    Column("number", Integer),
    Column("content_hash", Text),
    Column("source", Text, nullable=False),
    Column("columns", Text, nullable=False),
    Column("total", Integer, nullable=False),
    Column("owner", Text, nullable=False),
    Column("touched_at", Double, nullable=False),
    Column("notes", Text),  # the reader's, as messages
    UniqueConstraint("bank_id", "number"),
    sqlite_autoincrement=True,
)

# `problems` and `outcomes` have no foreign keys: checking them would double the cost of a row.
problems = Table(
    "problems",
    metadata,
    Column("version_id", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("row", Integer, nullable=False),
    Column("id", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("key_text", Text, nullable=False),
    Column("expression_text", Text, nullable=False),
    Column("tolerance_text", Text, nullable=False),
    Column("extra", Text),
    Column("unreadable", Text),  # a message
    Column("text_hash", BigInteger, nullable=False),
    Column("sheet", Text),
    Column("file", Text),
    Column("other_keys", Text),
    Column("duplicate", Text),  # the category
    Column("duplicate_of", Integer),  # the earlier row, and its sheet and file
    Column("duplicate_sheet", Text),
    Column("duplicate_file", Text),
)

# Every file that was read as a bank or an answer sheet, so that no output replaces it.
input_files = Table("input_files", metadata, Column("hash", Text, primary_key=True))

# Every export and corrected file as it was written, so that only an unedited one is replaced.
written_files = Table(
    "written_files",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("place", Text, primary_key=True),  # the hash of its path
)

models = Table(
    "models",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("bundle", LargeBinary, nullable=False),
)

# These two name a model by its hash, without a foreign key: it may be only a folder.
training_rows = Table(
    "training_rows",
    metadata,
    Column("model", Text, primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)

model_checks = Table(
    "model_checks",
    metadata,
    Column("model", Text, primary_key=True),
    Column("code", Text, primary_key=True),  # which was found to follow the model
)

runs = Table(
    "runs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("version_id", ForeignKey("bank_versions.id"), nullable=False),
    Column("model", ForeignKey("models.hash"), nullable=False),
    Column("parser", Text, nullable=False),
    Column("code", Text, nullable=False),
    Column("solvers", Text, nullable=False),  # separated by commas
    Column("suspect_threshold", Double, nullable=False),
    Column("use_cache", Boolean, nullable=False),
    Column("owner", Text),  # an embedded run's process, or `queue`; null in 0.1's queue
    Column("state", Text, nullable=False),
    Column("notice", Text),
    Column("total", Integer, nullable=False),
    Column("done", Integer, nullable=False),
    Column("retries", Integer, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("touched_at", Double),  # up to when `seconds` is counted; null while nothing has begun
    Column("seconds", Double, nullable=False),
    Column("second_opinion", Text),  # null for a run without one
    sqlite_autoincrement=True,
)

chunks = Table(
    "chunks",
    metadata,
    Column("run_id", ForeignKey("runs.id"), primary_key=True),
    Column("start", Integer, primary_key=True),  # the position of its first problem
    Column("size", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("token", Text),
    Column("lease_until", Double),
    Column("strikes", Integer, nullable=False),
    Column("tally", Text),
    Index("chunks_by_state", "state", "run_id", "start"),
)

outcomes = Table(
    "outcomes",
    metadata,
    Column("run_id", Integer, primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("verdict", Text, nullable=False),
    Column("category", Text),
    Column("detail", Text),
    Column("key", Double),
    Column("tolerance", Double),
    Column("answer", Double),
    Column("answer_text", Text),
    Column("expression", Text),
    Column("steps", Text, nullable=False),
    Column("solver", Text),
    Column("confidence", Double),
    Column("suspicion", Double),
    Column("expression_type", Text),
    Column("predictions", Text, nullable=False),
    # These two are set where the answers were computed, and not where they were reused.
    Column("cache_key", BigInteger),
    Column("cached", Text),
    Column("cause", Text),  # the message that `detail` words; null up to revision 0002
    Column("form", Text),
    Column("parts", Text),
    Column("in_doubt", Text),  # what the solvers made of a row that may yet get a second opinion
    Index(
        "outcomes_by_cache_key",
        "cache_key",
        sqlite_where=text("cache_key IS NOT NULL"),
        postgresql_where=text("cache_key IS NOT NULL"),
    ),
    Index(
        "doubtful_outcomes",
        *("run_id", "verdict", "position", "suspicion", "solver"),
        sqlite_where=IS_DOUBTFUL,
        postgresql_where=IS_DOUBTFUL,
    ),
)

# The rows that were chosen for a second opinion. They are leased as chunks are.
opinions = Table(
    "opinions",
    metadata,
    Column("run_id", ForeignKey("runs.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    Column("place", Integer, nullable=False),  # the most doubtful first
    Column("text_hash", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
    Column("token", Text),
    Column("lease_until", Double),
    Column("strikes", Integer, nullable=False),
    Index("opinions_by_state", "state", "run_id", "strikes", "place"),
)

# They were paid for, and so outlive their runs.
replies = Table(
    "replies",
    metadata,
    Column("prompt", Text, primary_key=True),  # a hash of it and of the model's name
    Column("reply", Text, nullable=False),
)

# They belong to the bank, and so outlive its versions and runs.
decisions = Table(
    "decisions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("bank_id", ForeignKey("banks.id"), nullable=False),
    Column("text_hash", BigInteger, nullable=False),  # these three are its `Subject`
    Column("key_text", Text, nullable=False),
    Column("only_for", Text, nullable=False),
    Column("exercise_id", Text, nullable=False),  # these five name the row once it has changed
    Column("file", Text, nullable=False),
    Column("sheet", Text, nullable=False),
    Column("row", Integer, nullable=False),
    Column("text", Text, nullable=False),
    Column("decision", Text, nullable=False),
    Column("corrected_key", Text),
    Column("note", Text, nullable=False),
    Column("author", Text, nullable=False),
    Column("decided_at", Double, nullable=False),
    Index("decisions_by_text", "bank_id", "text_hash"),
    sqlite_autoincrement=True,
)

workers = Table(
    "workers",
    metadata,
    Column("name", Text, primary_key=True),
    Column("processes", Integer, nullable=False),
    Column("parser", Text, nullable=False),
    Column("alive_until", Double, nullable=False),
    Column("code", Text),  # null for a worker of release 0.1
    Column("notice", Text),  # why it takes no work
    Column("llm_url", Text),  # the server that it asks for second opinions
)

model_names = Table(
    "model_names",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("model", ForeignKey("models.hash"), nullable=False, unique=True),
    Column("manifest", Text, nullable=False),  # a copy, so that listing reads no bundle
    Column("added_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

# A stack that forgets nothing: the newest row that is not rolled back names the active model.
promotions = Table(
    "promotions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("model", ForeignKey("models.hash")),  # null for whichever model Slovka comes with
    Column("job", Integer),  # the nightly job that promoted; null for a person
    Column("promoted_at", Double, nullable=False),
    Column("rolled_back_at", Double),
    sqlite_autoincrement=True,
)

watched_banks = Table(
    "watched_banks",
    metadata,
    Column("bank_id", ForeignKey("banks.id"), primary_key=True),
    Column("since", Double, nullable=False),
)

# The run by which each night judges a bank's active model.
baselines = Table(
    "baselines",
    metadata,
    Column("bank", Text, primary_key=True),
    Column("run_id", ForeignKey("runs.id"), nullable=False),
)

nightly_jobs = Table(
    "nightly_jobs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("night", Date, unique=True),  # null for a job started by hand
    Column("is_late", Boolean, nullable=False),
    Column("active", Text, nullable=False),  # this and the next two: the registry at the start
    Column("candidate", Text),
    Column("promotion", Integer),
    Column("may_promote", Boolean, nullable=False),
    Column("notice", Text),  # why no run could be started
    Column("started_at", Double, nullable=False),
    Column("finished_at", Double),
    Column("outcome", Text),
    Column("resting_until", Double, nullable=False),  # a lease, or the pause before a retry
    Column("webhook", Text),  # the state of its delivery; null without one
    Column("webhook_attempts", Integer, nullable=False),
    Column("webhook_error", Text),
    sqlite_autoincrement=True,
)

nightly_runs = Table(
    "nightly_runs",
    metadata,
    Column("job_id", ForeignKey("nightly_jobs.id"), primary_key=True),
    Column("bank", Text, primary_key=True),
    Column("role", Text, primary_key=True),
    Column("run_id", ForeignKey("runs.id"), nullable=False),
    Column("is_reused", Boolean, nullable=False),
)
