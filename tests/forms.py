"""Filling in a packet's order form, as a player's PDF program would."""

from pypdf import PdfWriter

from acks_desktop.campaign.records.journal.players import player_named
from acks_desktop.campaign.reference.packets.packet import packet_for
from acks_desktop.pdf.packet import packet_document


def filled_form(campaign, player, path, orders):
    """`orders` has what is typed, by each field's tooltip."""
    with campaign.read() as view:
        packet_document(packet_for(view, player_named(view, player), with_map=False), []).save(path)
    writer = PdfWriter(clone_from=path)
    names = {each.get("/TU"): name for name, each in writer.get_fields().items()}
    writer.update_page_form_field_values(None, {names[tooltip]: typed for tooltip, typed in orders.items()})
    writer.write(path)
    return path
