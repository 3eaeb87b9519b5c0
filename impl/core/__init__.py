"""The notions of section 2.2, and what a class may offer."""
