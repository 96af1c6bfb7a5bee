"""Games, tables, hands, views and events. Programs import these from `cardrules` itself."""
