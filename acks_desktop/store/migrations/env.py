"""Run by Alembic, on the connection that its caller has opened."""

from alembic import context
from sqlmodel import SQLModel

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=SQLModel.metadata,
    render_as_batch=True,
    render_item=lambda kind, item, _: "sa.String()" if kind == "type" and "AutoString" in repr(item) else False,
    include_name=lambda name, kind, _: kind != "table" or not str(name).startswith("undo_"),
)
context.run_migrations()
