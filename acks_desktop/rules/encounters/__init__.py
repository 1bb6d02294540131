"""What a party meets, and how the meeting opens."""
