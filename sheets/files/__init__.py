"""Characters, menus, journals and portraits as files."""
