"""What hw3's lesson and tests share."""
