"""What a course's files say: settings, deadlines and banks."""
