"""Chapters 2 to 5: classes, proficiencies, equipment and spells."""
