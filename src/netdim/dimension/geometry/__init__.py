"""What explains the edges: position, groups, closure or chance."""
