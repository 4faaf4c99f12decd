"""Between a learning management system and the course: downloads in, grades out."""
