"""The bundled games, their variants and the libraries that they use."""
