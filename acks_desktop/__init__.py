"""ACKS Desktop: an offline workstation for a judge."""

__version__ = "0.1.0"
APP_NAME = "ACKS Desktop"
COMPATIBILITY = "Designed for use with the Adventurer Conqueror King System · autarch.co"
