"""Cards, buttons, forms and options: the pieces that every cog is built from."""
