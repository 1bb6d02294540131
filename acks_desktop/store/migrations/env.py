"""Run by Alembic, on the connection that its caller has opened."""

from alembic import context

from acks_desktop.store.tables import every_table
from acks_desktop.store.undo import is_game_table

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=every_table(),
    render_as_batch=True,
    render_item=lambda kind, item, _: "sa.String()" if kind == "type" and "AutoString" in repr(item) else False,
    include_name=lambda name, kind, _: kind != "table" or is_game_table(str(name)),
)
context.run_migrations()
