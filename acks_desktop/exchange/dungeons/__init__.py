"""Other tools' dungeons: Watabou's One Page Dungeon, donjon, and Universal VTT."""
