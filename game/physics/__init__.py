"""Where, when and how fast things meet. The only importer of pymunk."""
