"""What characters do with their proficiencies: throws, daily powers, work and familiars."""
