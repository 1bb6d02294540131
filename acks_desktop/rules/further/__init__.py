"""The judge's further rules: aging, poisons, sinkholes of evil, transformations and slavery."""
