"""Made-up screenshots in many skins, and the training of the network that names a cell's mark."""
