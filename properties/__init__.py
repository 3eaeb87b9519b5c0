"""Each claim of `theory`, run on generated instances against `impl`."""
