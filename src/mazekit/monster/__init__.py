"""Where one more monster saves the most treasure. A *haul* is the treasure that is collected."""
