"""Hoards: rolling, planning and handing out."""
