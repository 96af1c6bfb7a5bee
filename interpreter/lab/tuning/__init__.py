"""`rules tune`: the search of a grid for the smallest change that meets a file's aims."""
