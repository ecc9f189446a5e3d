"""RareClassBlend, and its members that see each row as a point."""
