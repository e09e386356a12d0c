"""Two house rules for Only War: Morality, and casualties after an engagement."""
